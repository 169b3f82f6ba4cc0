Feature: Steps that are cut short in the middle
  The matrix samples its points by seed. These are the ones at which recovery has most to do.

  Background:
    Given a repository with a remote, and uncommitted work
    And a finished job that edited, staged, added, deleted and linked files, and left ignored output

  Scenario: A half-written handoff is rolled back, around what the user has edited since
    Given the checkout is noted
    And `wb-worktree handoff $JOB` is killed before "rename .*/repo/src/link"
    And the user has run `echo mine >> src/app.txt`
    When the user runs `wb-worktree recover`
    Then the record has:
      | manual.0.paths | ["src/app.txt"] |
    And the lines of "src/app.txt" are "app edited mine"
    When the user runs `git checkout -q src/app.txt`
    Then the checkout is as noted

  Scenario Outline: wb and git are both killed in a merge, <when>
    Given the user has run `git commit -qam Mine; wb-worktree commit $JOB Done`
    And the program "die":
      """
      if [ -e $REPO/new/deep/tool ] && mkdir $SCRATCH/died; then kill -9 0; fi
      cat
      """
    And the checkout is noted
    And the user has run `<trap>`
    When the user runs `wb-worktree merge $JOB`
    And the user runs `rm -f .git/index.lock; echo mine >> new/deep/tool; wb-worktree recover`
    Then the record has:
      | manual.0.paths | ["new/deep/tool"] |
    When the user runs `grep mine new/deep/tool && rm -r new`
    Then the checkout is as noted

    Examples:
      | when                  | trap                                                                                  |
      | among its files       | git config filter.f.smudge die; echo 'login.txt filter=f' > .git/info/attributes      |
      | in a hook, at its end | ln -s $(command -v die) .git/hooks/commit-msg                                         |

  Scenario: A branch that was made is checked out
    Given `wb-worktree branch $JOB topic` is killed before "git symbolic-ref HEAD"
    When recovering mends it, and recovering again changes nothing
    Then `git -C $WORKTREE branch --show-current` prints "topic"

  Scenario: A dispatcher that dies before its job has a record leaves no claim, pin or folder
    Given the task:
      """
      {goal: g, command: work README.md, owned_paths: [README.md]}
      """
    And `wb-dispatch --task $TASK` is killed before "rename .*/job.json"
    And `wb-worktree create fresh` is killed before "git update-ref -d"
    Then recovering mends it, and recovering again changes nothing

  Scenario: A spare that was half taken is not offered again
    Given the disk has room for spares
    And the user has run `wb-worktree warm`
    And `wb-worktree create head` is killed before "rmtree .*/seal$"
    When recovering mends it, and recovering again changes nothing
    Then `wb-worktree create head` succeeds
