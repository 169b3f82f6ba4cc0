Feature: Every agent edits files and runs commands
  The CLI is the real one each time. Only the model is scripted.

  Background:
    Given a repository
    And a task to write "src/hello.txt"

  Scenario Outline: An edit that verifies
    Given the real CLI of <agent>, with a scripted model
    And the model will:
      | write  | src/hello.txt |
      | report |               |
    When the user runs `wb-run --task $TASK --sandbox off`
    Then the job is ok
    And the record has:
      | executor              | <agent>            |
      | result.verified       | true               |
      | result.summary        | Wrote the greeting |
      | result.usage.cost_usd | <cost>             |
    And the usage counts each of the model's replies once
    And the agent left nothing in the worktree but "src/hello.txt"
    And the checkout is unchanged
    And the API key is nowhere in the state folder
    And `wb-logs $JOB | grep hello.txt` succeeds

    Examples:
      | agent     | cost    |
      | workbuddy | null    |
      | codex     | null    |
      | claude    | 0.0016  |
      | aider     | 0.00045 |
      | opencode  | null    |
      | gemini    | null    |
      | dsh       | null    |

  Scenario Outline: A shell command runs, and knows that it is inside a job
    Given the real CLI of <agent>, with a scripted model
    And the model will:
      | run    | echo hello >src/hello.txt; echo $WB_SUBAGENT $WB_JOB_ID >src/who.txt |
      | report |                                                                      |
    When the user runs `wb-run --task $TASK --sandbox off`
    Then the job is ok
    And "$WORKTREE/src/who.txt" reads "1 $JOB"

    Examples: Aider has no shell
      | agent     |
      | workbuddy |
      | codex     |
      | claude    |
      | opencode  |
      | gemini    |
      | dsh       |

  Scenario Outline: A 200 KB prompt arrives whole
    Given the real CLI of <agent>, with a scripted model
    And a task to write "src/hello.txt", with 200 KB of context
    And the model will:
      | write  | src/hello.txt |
      | report |               |
    When the user runs `wb-run --task $TASK`
    Then the job is ok
    And the model was told all of the context, unchanged

    Examples:
      | agent     |
      | workbuddy |
      | codex     |
      | claude    |
      | aider     |
      | opencode  |
      | gemini    |
      | dsh       |
