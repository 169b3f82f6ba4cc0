Feature: Handoff looks out for what its user would not expect

  Background:
    Given a repository

  Scenario Outline: A job that ran <command> does not take the user's uncommitted work with it
    Given the user has run `echo mine >> README.md; echo mine > notes`
    And a job owning "**" runs `<command>; touch new`
    When the user runs `wb-worktree handoff $JOB --three-way`
    Then it is refused with TARGET_DIRTY for "<lost>"
    When the user runs `wb-worktree handoff $JOB --with-inherited`
    Then undoing brings back the checkout

    Examples:
      | command        | lost             |
      | git stash -u   | README.md, notes |
      | git checkout . | README.md        |
      | git clean -f   | notes            |

  Scenario: Nor does one that stashed a file and then edited it
    Given a committed file "count" with the lines 1 to 9
    And the user has run `sed -i s/1/mine/ count`
    And a job owning "count" runs `git stash -q; sed -i s/9/job/ count`
    When the user runs `wb-worktree handoff $JOB`
    Then it is refused with TARGET_DIRTY for "count"

  Scenario: A job may rename an uncommitted file, and delete one that its task names
    Given the user has run `echo one > src/draft; echo two > notes`
    And a job owning "src, notes" runs `mv src/draft src/final; rm notes`
    When the user runs `wb-worktree handoff $JOB`
    Then the checkout's status is "?? src/final"

  Scenario: Delivered files that the user has removed can be delivered again, after an undo
    Given a job owning "" runs `echo work > new`
    And the user has run `wb-worktree handoff $JOB; git clean -qf`
    When the user runs `wb-worktree handoff $JOB`
    Then the record has:
      | delivered  | []                        |
      | warnings.0 | contains wb-worktree undo |
    When the user runs `wb-worktree undo $JOB | wb-worktree handoff`
    Then "new" reads "work"

  Scenario: It warns of files, and of staged versions, that the acceptance commands never saw
    Given the task:
      """
      {goal: g, command: echo bad > r; git add r; git commit -qm wip; echo good > r, acceptance: grep good r}
      """
    And the user has run `wb-run --task $TASK`
    And in the worktree someone runs `echo later >> r`
    Then `wb-worktree review $JOB` prints a record with:
      | warnings.0 | contains changed since its acceptance |
    When the user runs `wb-worktree validate $JOB | wb-worktree handoff`
    Then the record has:
      | warnings.# | 1                                     |
      | warnings.0 | contains staged is an earlier version |

  Scenario: After a merge, only what is new is delivered, deletions included
    Given a job owning "**" runs `if [ -f new ]; then rm new; else touch new; fi; echo job >> README.md`
    And the user has run `wb-worktree commit $JOB Work; wb-worktree merge $JOB`
    When the user runs `wb-run --resume $JOB --message more | wb-worktree handoff`
    Then the checkout's status is " M README.md,  D new"
    And the lines of "README.md" are "readme job job"

  Scenario: A merge that the user has taken back does not count as delivered
    Given a job owning "" runs `touch new`
    And the user has run `wb-worktree commit $JOB Work; wb-worktree merge $JOB; git reset -q --hard HEAD~`
    And the user has run `wb-worktree gc --older-than 0`
    When the user runs `wb-worktree handoff $JOB`
    Then the checkout's status is "A  new"

  Scenario: A handoff that stayed behind on another branch does not count either
    Given a job owning "" runs `touch new`
    And the user has run `git branch release; wb-worktree handoff $JOB; git add new; git commit -qm New`
    When the user runs `git switch -q release; wb-worktree handoff $JOB`
    Then the checkout's status is "?? new"
