Feature: An API error fails the job and is named
  CodeBuddy and Aider exit 0 after one, and Claude Code calls the turn a success.

  Background:
    Given a repository
    And a task to write "src/hello.txt"

  Scenario Outline: The provider refuses, and wb does not try again
    Given the real CLI of <agent>, with a scripted model
    And the model will:
      | answer | HTTP <status> |
    When the user runs `wb-run --task $TASK --retries 2`
    Then the job ends as failed
    And the record has:
      | result.blockers   | contains <cause> |
      | result.attempts.# | 1                |

    Examples:
      | agent     | status | cause       |
      | workbuddy | 401    | 401         |
      | workbuddy | 429    | 429         |
      | workbuddy | 500    | 500         |
      | codex     | 401    | 401         |
      | codex     | 429    | 429         |
      | codex     | 500    | high demand |
      | claude    | 401    | 401         |
      | claude    | 429    | 429         |
      | claude    | 500    | 500         |
      | aider     | 401    | 401         |
      | aider     | 429    | 429         |
      | aider     | 500    | 500         |
      | opencode  | 401    | 401         |
      | opencode  | 429    | 429         |
      | opencode  | 500    | 500         |
      | gemini    | 401    | 401         |
      | gemini    | 429    | 429         |
      | gemini    | 500    | 500         |
      | dsh       | 401    | 401         |
      | dsh       | 429    | 429         |
      | dsh       | 500    | 500         |
