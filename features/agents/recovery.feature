Feature: A job can go on after its agent could not

  Background:
    Given a repository
    And a task to write "src/hello.txt"

  Scenario Outline: The user logs in and follows up
    Given the real CLI of <agent>, with a scripted model
    And the model will:
      | answer | HTTP 401 |
    And the user has run `! wb-run --task $TASK`
    And the model will:
      | write  | src/hello.txt |
      | report |               |
    When the user runs `wb-dispatch --resume $JOB --message "Try again" | wb-collect --wait`
    Then the job is ok
    And the model was last told "src/hello.txt greets"

    Examples:
      | agent     |
      | workbuddy |
      | codex     |
      | claude    |
      | aider     |
      | opencode  |
      | gemini    |
      | dsh       |

  Scenario Outline: The agent has deleted its session
    Given the real CLI of <agent>, with a scripted model
    And the model will:
      | write  | src/hello.txt |
      | report |               |
      | report |               |
    And the user has run `wb-run --task $TASK`
    And the user has run `rm -r $HOME/<sessions>`
    When the user runs `wb-dispatch --resume $JOB --message "Check it" | wb-collect --wait`
    Then the job ends as failed
    And stdout contains "its session is gone"
    When the user runs `wb-dispatch --resume $JOB --message "Check it" | wb-collect --wait`
    Then the job is ok
    And the model was last told "src/hello.txt greets"
    And the usage counts each of the model's replies once

    Examples:
      | agent     | sessions              |
      | workbuddy | .codebuddy/projects   |
      | codex     | .codex/sessions       |
      | claude    | .claude/projects      |
      | opencode  | .local/share/opencode |
      | gemini    | .gemini/tmp           |
      | dsh       | .dsh/sessions         |
