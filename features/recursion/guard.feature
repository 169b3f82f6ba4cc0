Feature: An executor cannot delegate, deliver or destroy

  Background:
    Given a repository
    And the task:
      """
      {goal: A note exists, command: touch note}
      """

  Scenario: An executor is marked, and its own dispatch is refused
    When a job owning "seen" runs `wb-dispatch --task $TASK >/dev/null; echo $? $WB_SUBAGENT $WB_JOB_ID > seen`
    Then "$WORKTREE/seen" reads "3 1 $JOB"
    And `ls $WB_EXEC_HOME/jobs` prints "$JOB"

  Scenario Outline: Inside an executor, <command> is refused
    When the user runs `WB_SUBAGENT=1 <command>`
    Then it exits 3 with RECURSION_BLOCKED
    And no job was started

    Examples:
      | command                                  |
      | wb-run --task $TASK                      |
      | wb dispatch --task $TASK                 |
      | wb-dispatch --resume abcd --message more |
      | wb-worktree handoff abcd                 |
      | wb-worktree merge abcd                   |
      | wb-worktree push abcd                    |
      | wb-worktree pr abcd Title                |
      | wb-worktree discard abcd confirm         |
      | wb-worktree trust                        |

  Scenario: An executor may still look
    When a job owning "seen" runs `wb-status $WB_JOB_ID > seen && wb-jobs && wb-worktree list`
    Then the job is ok
    And "$WORKTREE/seen" contains "running"
