Feature: Cancelling an agent leaves no process
  Most agents start each command in a session of its own, which a signal to their process group misses.

  Background:
    Given a repository
    And a task to write "src/hello.txt"

  Scenario Outline: During a shell command that ignores SIGTERM
    Given the real CLI of <agent>, with a scripted model
    And the model will:
      | run    | trap '' TERM; (while :; do sleep 1; done) & echo hello >src/hello.txt; wait |
      | report |                                                                             |
    And the user has run `wb-dispatch --task $TASK --sandbox <sandbox>`
    And sooner or later `test -s $WORKTREE/src/hello.txt` succeeds
    When the user runs `wb-cancel $JOB >/dev/null; wb-collect --wait $JOB`
    Then the job ends as cancelled
    And the changed files are "src/hello.txt"
    And no process is left
    And no claim is held

    Examples: Aider has no shell
      | agent     | sandbox |
      | workbuddy | off     |
      | workbuddy | auto    |
      | codex     | off     |
      | codex     | auto    |
      | claude    | off     |
      | claude    | auto    |
      | opencode  | off     |
      | opencode  | auto    |
      | gemini    | off     |
      | gemini    | auto    |
      | dsh       | off     |
      | dsh       | auto    |

  Scenario: Aider, while it waits for the model
    Given the real CLI of aider, with a scripted model
    And the model will never answer
    And the user has run `wb-dispatch --task $TASK`
    And the model has been asked
    When the user runs `wb-cancel $JOB >/dev/null; wb-collect --wait $JOB`
    Then the job ends as cancelled
    And no process is left
