Feature: Listing worktrees, sound or not

  Background:
    Given a repository
    And a worktree where someone ran `echo work > new; git add new; git commit -qm work`

  Scenario: The list is of this repository unless --all is given, and needs no git for each
    Given its id is kept as OURS
    And the user has run `git clone -q . ../other; wb-worktree create --cwd ../other`
    When the user runs `wb-worktree`
    Then the records have:
      | *.id | ["$OURS"] |
    When the user runs `GIT_TRACE=$SCRATCH/trace wb-worktree list --all; touch $SCRATCH/trace`
    Then the records have:
      | *.state | ["active", "active"] |
    And `test $(wc -l < $SCRATCH/trace) -le 1` succeeds

  Scenario: A torn record is shown as damaged, the list goes on, and only discard removes it
    Given its id is kept as TORN
    And the user has run `echo '{' > $WB_EXEC_HOME/records/$TORN/worktree.json; wb-worktree create`
    When the user runs `wb-worktree gc --older-than 1d > /dev/null; wb-worktree list`
    Then the records have:
      | #       | 2                |
      | *.state | contains damaged |
      | *.state | contains active  |
    When the user runs `wb-worktree discard $TORN confirm`
    Then `wb-worktree doctor` prints a record with:
      | problems | [] |

  Scenario: A deleted folder is damage that doctor names and recover mends
    Given the worktree is noted
    And the user has run `rm -rf $WORKTREE`
    And git has pruned all that it can
    Then the worktree is damaged
    When the user runs `wb-worktree handoff $JOB`
    Then it exits 1 with STATE_CORRUPT, naming "recover"
    And `wb-worktree doctor` prints a record with:
      | problems.*.id | ["$JOB"] |
    When the user runs `wb-worktree gc --older-than 0s; wb-worktree recover`
    Then the worktree is as noted
