Feature: Handoff never overwrites work in the target

  Background:
    Given a repository
    And a committed file "n" with the lines 1 to 9
    And a worktree where someone ran `echo 10 >> n; echo new > new`

  Scenario: Other uncommitted work in a file refuses, until --three-way merges it
    Given the user has run `sed -i.log s/1/mine/ n`
    When the user runs `wb-worktree handoff $JOB`
    Then it is refused with TARGET_DIRTY for "n"
    When the user runs `wb-worktree handoff $JOB --three-way`
    Then the lines of "n" are "mine 2 3 4 5 6 7 8 9 10"
    And undoing brings back the checkout

  Scenario Outline: <work> refuses
    Given the user has run `<command>`
    When the user runs `wb-worktree handoff $JOB <flag>`
    Then it is refused with <code> for "<path>"

    Examples:
      | work                         | command                                                | flag        | code         | path |
      | An edit that is only staged  | echo x >> n; git add n; git show HEAD:n > n            |             | TARGET_DIRTY | n    |
      | An edit hidden by a flag     | git update-index --skip-worktree n; echo x >> n        |             | TARGET_DIRTY | n    |
      | An untracked file in the way | echo mine > new                                        | --three-way | TARGET_DIRTY | new  |
      | An edit of the same lines    | echo x >> n                                            | --three-way | CONFLICT     | n    |
      | A commit to the same lines   | echo x >> n; git commit -qam x; touch s; git stash -qu |             | CONFLICT     | n    |

  Scenario: A target that has moved on is merged, through a rename too
    Given the user has run `sed -i.log s/1/mine/ n; git mv n m; git commit -qam moved`
    When the user runs `wb-worktree handoff $JOB`
    Then the checkout's status is " M m, ?? new"
    And the lines of "m" are "mine 2 3 4 5 6 7 8 9 10"
    And undoing brings back the checkout

  Scenario: A staged file that is gone from the disk is not displaced by a folder
    Given the user has run `echo mine > lib; git add lib; rm lib`
    And in the worktree someone runs `mkdir lib; touch lib/a; git add lib`
    When the user runs `wb-worktree handoff $JOB`
    Then it is refused with TARGET_DIRTY for "lib"

  Scenario: Another repository is no target, even a clone
    Given the user has run `git clone -q . ../clone`
    When the user runs `wb-worktree handoff $JOB --cwd ../clone`
    Then it is refused with WRONG_REPOSITORY
    And "../clone/new" does not exist

  Scenario: A link in the target is never written through
    Given the user has run `ln -s $SCRATCH lib`
    And in the worktree someone runs `mkdir lib; touch lib/a`
    When the user runs `wb-worktree handoff $JOB --three-way`
    Then it is refused with TARGET_DIRTY for "lib"
    And "$SCRATCH/a" does not exist

  Scenario: A git command that is using the target's index is left to finish
    Given in the worktree someone runs `git add new`
    And the user has run `touch .git/index.lock`
    When the user runs `wb-worktree handoff $JOB`
    Then it is refused with BUSY
