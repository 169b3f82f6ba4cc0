Feature: A later turn continues the agent's own session

  Background:
    Given a repository
    And a task to write "src/hello.txt"

  Scenario Outline: The user follows up
    Given the real CLI of <agent>, with a scripted model
    And the model will:
      | write    | src/hello.txt |
      | report   |               |
      | end turn |               |
      | write    | src/again.txt |
      | report   |               |
    And the user has run `wb-run --task $TASK`
    When the user runs `wb-dispatch --resume $JOB --message "Now greet again" | wb-collect --wait`
    Then the job is ok
    And the changed files are "src/again.txt, src/hello.txt"
    And the model was last told "Now greet again"
    And the model was last told "Wrote the greeting"
    And the usage counts each of the model's replies once

    Examples:
      | agent     |
      | workbuddy |
      | codex     |
      | claude    |
      | aider     |
      | opencode  |
      | gemini    |
      | dsh       |

  Scenario Outline: A failed acceptance command goes back to the agent
    Given the real CLI of <agent>, with a scripted model
    And the model will:
      | write    | src/wrong.txt |
      | report   |               |
      | end turn |               |
      | write    | src/hello.txt |
      | report   |               |
    When the user runs `wb-run --task $TASK --retries 1`
    Then the job is ok
    And the record has:
      | result.verified   | true |
      | result.attempts.# | 2    |
    And the model was last told "src/hello.txt: No such file"
    And the usage counts each of the model's replies once

    Examples:
      | agent     |
      | workbuddy |
      | codex     |
      | claude    |
      | aider     |
      | opencode  |
      | gemini    |
      | dsh       |
