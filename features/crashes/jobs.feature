@matrix
Feature: A dispatcher, a supervisor or a holder of a claim can be killed at any step
  The steps of a dispatch include those of its supervisors and of their chores. After `wb-worktree recover`, every
  job has a result, what it had written is in its worktree and its patch, and no claim or process is left.

  Background:
    Given a repository with a remote, and uncommitted work
    And the task:
      """
      goal: g
      command: sleep 600 & work src/new.txt run.log
      owned_paths: [src, README.md]
      acceptance: [test -f src/new.txt]
      """

  Scenario: A job, from dispatch to verdict
    Then `wb-dispatch --task $TASK` can be killed at any step

  Scenario: A job in place
    Given the task:
      """
      {goal: g, command: echo work > $SCRATCH/elsewhere, owned_paths: [src]}
      """
    Then `wb-dispatch --task $TASK --worktree off` can be killed at any step

  Scenario: A batch in which one job builds on another
    Given the task:
      """
      - {name: a, goal: g, command: work a.txt, owned_paths: [a.txt]}
      - {name: b, goal: g, command: work b.txt, owned_paths: [b.txt], after: [a]}
      """
    Then `wb-dispatch --task $TASK --max-parallel 1` can be killed at any step

  Scenario: A follow-up in an archived worktree
    Given an agent that runs `if [ -e first.txt ]; then work second.txt; else work first.txt; fi; report`
    And the user has run `echo 'goal: g' | wb-run --task - | wb-worktree archive`
    Then `wb-dispatch --resume $JOB --message more` can be killed at any step

  Scenario: Cancelling a job whose supervisor has died
    Given that each time, `wb-dispatch --task $TASK` was first killed before "test -f src/new.txt"
    Then `wb-cancel $(ls $WB_EXEC_HOME/jobs)` can be killed at any step

  Scenario: Recovering a job whose supervisor has died
    Given that each time, `wb-dispatch --task $TASK` was first killed before "test -f src/new.txt"
    Then `wb-worktree recover` can be killed at any step

  Scenario: Cancelling a running job and one that is queued behind it, then cancelling again
    Given the task:
      """
      - {goal: g, command: work a.txt; sleep 600, owned_paths: [a.txt]}
      - {goal: g, command: work b.txt; sleep 600, owned_paths: [a.txt, b.txt]}
      """
    And that each time, the user first ran `wb-dispatch --task $TASK > $SCRATCH/ids; until [ -s $SCRATCH/written ]; do sleep 0.01; done`
    Then `wb-cancel < $SCRATCH/ids; wb-cancel < $SCRATCH/ids` can be killed at any step

  Scenario Outline: wb-lock <verb>
    Then `wb-lock <verb>` can be killed at any step

    Examples:
      | verb            |
      | run src -- true |
      | acquire src     |
