Feature: Time and output are limited

  Background:
    Given a repository

  Scenario Outline: A job that outlasts <flag> ends
    When a job owning "src" with "<flag> 1" runs `trap '' TERM; gate`
    Then the job ends as timeout
    And no process is left

    Examples:
      | flag           |
      | --timeout      |
      | --idle-timeout |

  Scenario: Output does not put off the total timeout
    When a job owning "src" with "--timeout 1" runs `while echo busy; do sleep 0.1; done`
    Then the job ends as timeout
    And the record has:
      | exit_code | -15 |

  Scenario: An acceptance command that hangs does not pass
    Given the task:
      """
      {goal: g, command: touch new.txt, acceptance: [gate], timeout: 1}
      """
    When the user runs `wb-run --task $TASK`
    Then the record has:
      | ok              | false |
      | result.verified | false |
    And no process is left

  Scenario: The log cap holds to the byte, over both streams
    Given the variable WB_EXEC_LOG_CAP is "100000"
    When a job owning "src" runs `echo warning >&2; yes`
    Then the job ends as failed
    And the record has:
      | result.blockers | contains WB_EXEC_LOG_CAP |
    And `test $(cat $JOB_DIR/stdout.jsonl $JOB_DIR/stderr.log | wc -c) -eq 100000` succeeds

  Scenario: A long prompt does not block on an executor that never reads it
    Given an agent that runs `head -c 300000 /dev/zero; echo; touch new.txt; report`
    When the user runs `printf '{"goal":"%0300000d"}' 1 | wb-run --task -`
    Then the job is ok
