Feature: Failures go back to the executor when --retries allows

  Background:
    Given a repository
    And the task:
      """
      goal: The answer is right
      owned_paths: [src]
      acceptance: ['touch litter; grep right src/answer || { echo expected $((6 * 7)); false; }']
      """

  Scenario: The tail of a failed acceptance command is fed back
    Given an agent that runs `if grep -q 'expected 42'; then echo right; else echo wrong; fi > src/answer; report`
    When the user runs `wb-run --task $TASK --retries 3`
    Then the job is ok
    And the record has:
      | result.verified   | true |
      | result.attempts.# | 2    |
    And the changed files are "src/answer"

  Scenario: A violation is fed back
    Given an agent that runs `echo right > src/answer; if grep -q stray.txt; then rm stray.txt; else touch stray.txt; fi`
    When the user runs `wb-run --task $TASK --retries 1`
    Then the job is ok

  Scenario Outline: With <flags> an executor that never mends it runs <turns> times
    Given an agent that runs `echo wrong >> src/answer; report`
    When the user runs `wb-run --task $TASK <flags>`
    Then the job needs a person for "failing_tests"
    And `grep -c wrong $WORKTREE/src/answer` prints "<turns>"

    Examples:
      | flags       | turns |
      | --json      | 1     |
      | --retries 2 | 3     |

  Scenario: An executor that cannot log in is not tried again
    Given an agent that runs `echo turn >> $SCRATCH/turns; echo 401 Unauthorized >&2; exit 1`
    When the user runs `wb-run --task $TASK --retries 3`
    Then the job ends as failed
    And "$SCRATCH/turns" reads "turn"

  Scenario: In place, a later turn is not blamed for the litter of the acceptance commands
    Given an agent that runs `if test -f src/answer; then echo right; else echo wrong; fi > src/next; mv src/next src/answer`
    When the user runs `wb-run --task $TASK --retries 1 --worktree off`
    Then the job is ok
    And the changed files are "src/answer"
