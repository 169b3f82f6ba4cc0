Feature: Undo takes back the last handoff and nothing else

  Background:
    Given a repository
    And a worktree where someone ran `echo one >> README.md; rm -r docs; mkdir lib; touch lib/new; git add lib`

  Scenario: Work in other files stays, and the change can be delivered again after git gc
    Given the user has run `wb-worktree handoff $JOB; echo mine >> src/app.txt; git add src; touch lib/mine`
    And git has pruned all that it can
    When the user runs `wb-worktree undo $JOB`
    Then the checkout's status is "M  src/app.txt, ?? lib/mine"
    When the user runs `wb-worktree handoff $JOB`
    Then the checkout's status is " M README.md,  D docs/guide.txt, A  lib/new, M  src/app.txt, ?? lib/mine"

  Scenario Outline: It refuses where a delivered file was <what> since
    Given the user has run `wb-worktree handoff $JOB; <command>`
    When the user runs `wb-worktree undo $JOB`
    Then it is refused with TARGET_DIRTY for "<path>"

    Examples:
      | what      | command                | path           |
      | edited    | echo mine >> README.md | README.md      |
      | committed | git commit -qm mine    | lib/new        |
      | replaced  | echo mine > docs       | docs/guide.txt |

  Scenario: Handoffs are taken back one at a time, until none is left
    Given the checkout is noted
    And the user has run `wb-worktree handoff $JOB --keep; echo two >> $WORKTREE/README.md; wb-worktree handoff $JOB`
    When the user runs `wb-worktree undo $JOB`
    Then the lines of "README.md" are "readme one"
    When the user runs `wb-worktree undo $JOB`
    Then the checkout is as noted
    When the user runs `wb-worktree undo $JOB`
    Then it exits 2 with NOT_FOUND

  Scenario: Flags and intents to add come back
    Given the user has run `git update-index --assume-unchanged README.md; mkdir lib; touch lib/new; git add -N lib`
    And in the worktree someone runs `git add README.md`
    When the user runs `wb-worktree handoff $JOB`
    Then undoing brings back the checkout
    And the checkout's status is " A lib/new"
