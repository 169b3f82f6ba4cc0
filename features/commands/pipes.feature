Feature: Tools take a job in any form, and compose in pipes

  Background:
    Given a repository
    And the task:
      """
      {goal: g, command: touch new.txt}
      """

  Scenario: A job is named by a flag, an argument, a prefix or a record
    Given the user has run `wb-run --task $TASK`
    When the user runs:
      """
      wb-status --job $JOB
      wb status ${JOB:0:5}
      wb-collect $JOB | wb-status
      wb-worktree list | wb-status
      """
    Then the records have:
      | *.job_id | ["$JOB", "$JOB", "$JOB", "$JOB"] |
      | *.status | ["done", "done", "done", "done"] |

  Scenario: An ambiguous prefix is refused
    Given the user has run `wb-run --task $TASK`
    And the user has run `cp -R $JOB_DIR ${JOB_DIR%????}zzzz`
    When the user runs `wb-cancel ${JOB:0:6}`
    Then the exit code is 2

  Scenario: An error passes down a pipe with its exit code
    Given the user has run `wb-lock acquire src`
    When the user runs `echo '{goal: g, command: ls, owned_paths: [src]}' | wb-dispatch --task - | wb-collect --wait | wb-worktree handoff`
    Then it exits 4 with PATHS_LOCKED

  Scenario: Every record is handled, and the first failure gives the exit code
    When the user runs `{ wb-status 000000; wb-run --task $TASK; WB_SUBAGENT=1 wb-run --task $TASK; } | wb-status`
    Then the exit code is 2
    And the records have:
      | *.error | ["NOT_FOUND", "(absent)", "RECURSION_BLOCKED"] |

  Scenario: A closed pipe ends a tool quietly
    Given a job owning "" runs `seq 100000`
    Then `{ wb-logs $JOB | head -1 >/dev/null; } 2>&1` prints ""
