Feature: While a worktree is archived

  Background:
    Given a repository

  Scenario: It holds neither unchanged files, dependency folders nor caches, and no secret reaches git
    Given the user has run `echo node_modules > .git/info/exclude`
    And a worktree where someone ran `mkdir node_modules __pycache__; touch {node_modules,__pycache__}/big; echo hunter2 > .env`
    When the user runs `wb-worktree archive $JOB`
    And the background work has ended
    Then the worktree is archived
    And `find $WB_EXEC_HOME/records -name big -o -name README.md` prints ""
    And no git object holds "hunter2"
    And `git log --all --oneline | wc -l | xargs` prints "1"

  Scenario: It can be reviewed and delivered
    Given a worktree where someone ran `echo a > a; git add a; git commit -qm a; echo b > b`
    And the user has run `wb-worktree review $JOB > $SCRATCH/review; wb-worktree archive $JOB`
    And git has pruned all that it can
    Then `wb-worktree review $JOB | cmp - $SCRATCH/review` succeeds
    When the user runs `wb-worktree handoff < $SCRATCH/review`
    Then the checkout's status is "A  a, ?? b"

  Scenario: A job's branch goes, and comes back with the executor's commits
    Given a job owning "src" with "--sandbox off" runs `echo edit >> src/app.txt; git commit -qam edit`
    And the worktree is noted
    When the user has run `wb-worktree archive $JOB`
    And git has pruned all that it can
    Then there is no ref "refs/heads/wb-exec"
    And restoring brings back the worktree as noted

  Scenario: A branch that has moved on is left alone, and the worktree comes back detached
    Given a worktree where someone ran `git switch -qc topic; echo a > a; git add a; git commit -qm a`
    And the user has run `wb-worktree archive $JOB; git branch -f topic main`
    When the user runs `wb-worktree restore $JOB`
    Then the record has:
      | branch | null |
    And the worktree's status is ""
    And "$WORKTREE/a" reads "a"
    And the checkout is unchanged

  Scenario: Restore overwrites nothing
    Given a worktree where someone ran `touch new`
    And the user has run `wb-worktree archive $JOB; mkdir $WORKTREE; echo mine > $WORKTREE/new`
    When the user runs `wb-worktree restore $JOB`
    Then it is refused with TARGET_DIRTY
    And "$WORKTREE/new" reads "mine"

  Scenario: A restore that fails leaves the archive whole
    Given a worktree where someone ran `echo work > new`
    And the worktree is noted
    And the user has run `wb-worktree archive $JOB`
    And the background work has ended
    When the user runs:
      """
      echo '* filter=broken' > .git/info/attributes; git config filter.broken.required true
      wb-worktree restore $JOB
      """
    Then it exits 1 with GIT_FAILED
    Given the user has run `rm .git/info/attributes`
    Then restoring brings back the worktree as noted
