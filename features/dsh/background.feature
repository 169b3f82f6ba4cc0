Feature: A sub-agent in the background
  It is one of DSH's jobs and one of wb's. However it ends, it has stopped before its result is taken.

  Background:
    Given a repository
    And the bundle is added to the headless profile
    And headless DSH is running
    And the model calls subagent_worktree with `{prompt: Count, owned_paths: [src], run_in_background: true}`

  Scenario: job_output gives the result, and meanwhile its paths and worktree are taken
    When the sub-agent runs `echo 1 >src/count.txt` in bash
    Then `wb-worktree archive "$JOB" | grep BUSY` succeeds
    When the model calls subagent_worktree with `{prompt: Clash, owned_paths: [src/auth]}`
    Then it exits 4 with PATHS_LOCKED
    When the sub-agent reports "Counted"
    And the model calls job_output with `{job_id: $BACKGROUND, wait: true}`
    Then the job is ok
    And the changed files are "src/count.txt"

  Scenario Outline: <way> stops it and keeps its work
    When the sub-agent starts `while :; do echo 1 >>src/count.txt; sleep 0.01; done` in bash
    And sooner or later `test -s "$WB_EXEC_HOME/checkouts/$JOB/src/count.txt"` succeeds
    And <action>
    And the model calls job_output with `{job_id: $BACKGROUND, wait: true}`
    Then the job ends as cancelled
    And stdout contains "killed"
    And `git apply "$PATCH" && cmp src/count.txt "$WORKTREE/src/count.txt"` succeeds
    And no claim is held

    Examples:
      | way       | action                                              |
      | job_kill  | the model calls job_kill with `job_id: $BACKGROUND` |
      | wb-cancel | the user runs `wb-cancel "$JOB"`                    |

  Scenario: If DSH dies, the claim and the lease are freed and the work is kept
    When the sub-agent starts `echo 1 >src/count.txt; sleep 600` in bash
    And sooner or later `test -s "$WB_EXEC_HOME/checkouts/$JOB/src/count.txt"` succeeds
    And DSH is killed
    And the user runs `wb-collect --wait "$JOB"`
    Then the job ends as failed
    And stdout contains "DSH exited"
    And the changed files are "src/count.txt"
    And no claim is held
    And `wb-worktree archive "$JOB"` succeeds
    And no process is left
