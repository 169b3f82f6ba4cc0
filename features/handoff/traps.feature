Feature: Handoff avoids the traps of applying a tree with git

  Background:
    Given a repository

  Scenario: Ignored files and folders in the way are not overwritten
    Given a worktree where someone ran `echo new > a.log; echo new > build; git add -f a.log build`
    And the user has run `echo mine > a.log; mkdir build; echo mine > build/out`
    When the user runs `wb-worktree handoff $JOB --three-way`
    Then it is refused with TARGET_DIRTY for "a.log, build/out"

  Scenario: A filter that fails half way leaves nothing applied
    Given a committed file "z.dat" with the lines 1 to 9
    And a worktree where someone ran `echo edit >> README.md; echo 10 >> z.dat`
    And the user has run:
      """
      sed -i.log s/1/mine/ z.dat; git commit -qam mine; echo '*.dat filter=broken' > .git/info/attributes
      for setting in 'clean cat' 'smudge false' 'required true'; do git config filter.broken.$setting; done
      """
    When the user runs `wb-worktree handoff $JOB`
    Then it exits 1 with GIT_FAILED
    And the checkout is unchanged
    And the worktree is active

  Scenario: A change outside a sparse target's cone does not vanish
    Given a worktree where someone ran `echo edit >> docs/guide.txt; echo edit >> src/app.txt`
    And the user has run `git sparse-checkout set src`
    When the user runs `wb-worktree handoff $JOB`
    Then it is refused with OUTSIDE_CONE for "docs/guide.txt"

  Scenario: A second handoff delivers only what is new, and leaves reverted what the user reverted
    Given a worktree where someone ran `echo one >> README.md; echo one >> src/app.txt`
    And the user has run `wb-worktree handoff $JOB --keep; git checkout -q README.md`
    And in the worktree someone runs `echo two >> src/app.txt`
    When the user runs `wb-worktree handoff $JOB`
    Then the checkout's status is " M src/app.txt"
    And the lines of "src/app.txt" are "app one two"
    And undoing brings back the checkout

  Scenario: A conflict is named from the repository's root, wherever the command runs
    Given a worktree where someone ran `echo theirs > docs/guide.txt`
    And the user has run `echo mine > docs/guide.txt; git commit -qam mine`
    When the user runs `cd src; wb-worktree handoff $JOB`
    Then it is refused with CONFLICT for "docs/guide.txt"

  Scenario: A merge driver that keeps the user's side does not drop an edit in silence
    Given a worktree where someone ran `echo theirs >> README.md`
    And the user has run:
      """
      echo 'README.md merge=ours' > .git/info/attributes; git config merge.ours.driver true
      echo mine > README.md; git commit -qam mine
      """
    When the user runs `wb-worktree handoff $JOB`
    Then it is refused with CONFLICT for "README.md"

  Scenario: Work pulled in from another branch is flagged
    Given the user has run `git switch -qc other; touch theirs; git add .; git commit -qm theirs; git switch -q main`
    And a worktree where someone ran `git merge -q other`
    When the user runs `wb-worktree review $JOB`
    Then the record has:
      | warnings.0 | contains 1 commit(s) taken from other branches |

  Scenario: Inherited work that the worktree threw away is flagged, and undo brings it back
    Given the user has run `echo mine >> README.md; echo mine > notes`
    And a worktree where someone ran `git reset -q --hard; git clean -qf`
    Then `wb-worktree review $JOB` prints a record with:
      | warnings.0 | contains take back uncommitted work from the source checkout: README.md, notes |
    When the user runs `wb-worktree handoff $JOB`
    Then undoing brings back the checkout

  Scenario: Inherited edits that were committed in the worktree are not delivered again
    Given the user has run `echo mine >> README.md; echo mine > notes`
    And a worktree where someone ran `touch new; git add -A; git commit -qm all`
    When the user runs `wb-worktree handoff $JOB`
    Then the checkout's status is " M README.md, A  new, ?? notes"

  Scenario: An inherited rename is no conflict once the target has moved on
    Given the user has run `mv docs manual`
    And a worktree where someone ran `touch manual/new`
    And the user has run `echo more >> README.md; git commit -qm more README.md`
    When the user runs `wb-worktree handoff $JOB`
    Then the checkout's status is " D docs/guide.txt, ?? manual/guide.txt, ?? manual/new"
