Feature: Every verb looks again first, and deliveries take turns

  Background:
    Given a repository

  Scenario: Nothing changes a worktree that has changed since it was reviewed
    Given a worktree where someone ran `echo reviewed > new`
    And the user has run `wb-worktree review $JOB > $SCRATCH/review; echo sneaked > $WORKTREE/new`
    And the worktree is noted
    When the user runs `for verb in handoff merge push archive release; do wb-worktree $verb < $SCRATCH/review; done`
    Then the records have:
      | *.error | ["STALE", "STALE", "STALE", "STALE", "STALE"] |
    When the user runs `wb-worktree discard $JOB confirm --token $(cut -d, -f3 $SCRATCH/review | cut -d'"' -f4)`
    Then it is refused with STALE
    And the worktree is as noted
    When the user runs `wb-worktree review $JOB | wb-worktree handoff`
    Then "new" reads "sneaked"

  Scenario: Nothing changes a worktree while its job runs
    Given a job owning "src" is held after `echo edit >> src/app.txt`
    When the user runs:
      """
      for verb in handoff archive release; do wb-worktree $verb $JOB; done
      wb-worktree commit $JOB message; wb-worktree discard $JOB confirm
      """
    Then the records have:
      | *.error | ["BUSY", "BUSY", "BUSY", "BUSY", "BUSY"] |
    And the checkout is unchanged

  Scenario: Simultaneous handoffs into one file all arrive
    Given a committed file "n" with the lines 1 to 9
    And the user has run:
      """
      for line in 1 5 9; do
        id=$(wb-worktree create | tee $SCRATCH/$line | cut -d, -f2 | cut -d'"' -f4)
        (cd $WB_EXEC_HOME/checkouts/$id; sed -i.log s/$line/new/ n; git add n)
      done
      """
    When the user runs `for line in 1 5 9; do wb-worktree handoff --three-way < $SCRATCH/$line & done; wait`
    Then the lines of "n" are "new 2 3 4 new 6 7 8 new"
    And the checkout's status is "M  n"
