Feature: Submodules, nested repositories and sparse checkouts

  Background:
    Given a repository

  Scenario: A submodule arrives checked out, as it stands, from the source's own copy
    Given a submodule "sub"
    And the user has run `cd sub; git commit -qm moved --allow-empty; echo mine >> README.md; echo hunter2 > .env`
    When a worktree
    Then the lines of "$WORKTREE/sub/README.md" are "readme mine"
    And `test $(git -C sub rev-parse HEAD) = $(git -C $WORKTREE/sub rev-parse HEAD)` succeeds
    And "$WORKTREE/sub/.env" does not exist
    When the user runs `wb-worktree release $JOB`
    Then the worktree is released

  Scenario: Work inside a submodule is not delivered, and blocks removal
    Given a submodule "sub"
    And a worktree where someone ran `cd sub; echo work >> README.md; git commit -qam work; git checkout -q HEAD~`
    When the user runs `wb-worktree handoff $JOB`
    Then it is refused with NEEDS_HUMAN for "sub"
    When the user runs `wb-worktree release $JOB; wb-worktree gc --older-than 0s`
    Then the worktree is active

  Scenario: A submodule that the source lacks stays empty, and files put there are still work
    Given a submodule "sub"
    And the user has run `git submodule -q deinit sub`
    When a worktree where someone ran `echo work > sub/notes`
    Then the record has:
      | omitted | ["sub"] |
    When the user runs `wb-worktree release $JOB`
    Then the worktree is active

  Scenario: A nested repository is left out, and said to be
    Given the user has run `git init -q inner; touch inner/file`
    When a worktree
    Then the record has:
      | omitted | ["inner"] |
    And the worktree's status is ""

  Scenario: A sparse checkout keeps its cone, and what lies outside is not taken for deleted
    Given the user has run `git sparse-checkout set src; echo mine >> src/app.txt`
    When a worktree where someone ran `echo edit >> src/app.txt; mkdir lib; touch lib/new`
    Then "$WORKTREE/docs" does not exist
    And `git -C $WORKTREE sparse-checkout list` prints "src"
    When the user runs `wb-worktree handoff $JOB`
    Then the checkout's status is " M src/app.txt, ?? lib/new"
