Feature: Where a job starts from

  Background:
    Given a repository
    And the user has run `echo mine >> src/app.txt; echo draft > src/draft.txt`

  Scenario: Uncommitted work elsewhere is left out
    When a job owning "docs" runs `cat src/app.txt > docs/guide.txt`
    Then the record has:
      | from | head |
    And "$WORKTREE/docs/guide.txt" reads "app"

  Scenario: Uncommitted work in the owned paths comes along, but is not in the patch
    When a job owning "src" runs `echo theirs >> src/app.txt`
    Then the job is ok
    And the record has:
      | from | working-state |
    And the changed files are "src/app.txt"
    And the checkout is unchanged
    And the patch turns the checkout into the worktree

  Scenario: So does an uncommitted input
    When the user runs `echo '{goal: g, command: cp src/draft.txt copy, inputs: [src/draft.txt]}' | wb-run --task -`
    Then the job is ok
    And the changed files are "copy"

  Scenario: The flag overrules the choice
    When a job owning "src" with "--from head" runs `ls src > src/list`
    Then the job is ok
    And "$WORKTREE/src/list" lacks "draft"

  Scenario: Ignoring an inherited file does not count as deleting it
    When a job owning "**" runs `echo draft.txt >> .gitignore`
    Then the changed files are ".gitignore"

  Scenario: --cwd is a folder that is not committed yet
    Given the user has run `mkdir fresh`
    When a job owning "a" with "--cwd fresh" runs `touch a`
    Then the job is ok
    And the changed files are "fresh/a"

  Scenario: When the start cannot be had, nothing runs
    When a job owning "src" with "--from fresh" runs `touch $SCRATCH/ran`
    Then the record has:
      | ok | false |
    And "$SCRATCH/ran" does not exist
    And no claim is held

  Scenario: When the job's branch cannot be made, nothing runs
    Given the user has run `git branch wb-exec`
    When a job owning "src" runs `touch $SCRATCH/ran`
    Then the job ends as failed
    And the record has:
      | result.blockers | contains refs/heads/wb-exec |
    And "$SCRATCH/ran" does not exist
