Feature: The recipes work as they are written

  Background:
    Given a repository

  Scenario: No recipe goes untried
    Then every recipe is followed by a scenario

  Scenario: jq sorts results and writes tasks
    Given jq is installed
    When the user follows the recipe "Sort results with jq"
    Then the exit code is 0
    And stdout contains "stray: out_of_scope_writes"
    And `git status --short | xargs` prints "?? docs/INDEX ?? docs/notes.txt ?? src/INDEX"
    And "docs/INDEX" contains "notes.txt"

  Scenario: xargs runs a pipeline for each task file
    When the user follows the recipe "One job per task file with xargs -P"
    Then the exit code is 0
    And `cat docs/OWNERS src/OWNERS | xargs` prints "core core"

  Scenario: make builds on what was delivered, and does nothing twice
    When the user follows the recipe "A Makefile under make -j"
    Then the exit code is 0
    And `cat docs/INDEX src/INDEX | cmp - SUMMARY` succeeds
    And "SUMMARY" contains "guide.txt"
    And `make -q` succeeds

  Scenario Outline: A CI job fails on a violation, and only then
    Given jq is installed
    And the file "ci/task.yaml":
      """
      {goal: g, command: echo new > <file>, owned_paths: [src]}
      """
    When the user follows the recipe "A CI job that fails on a violation"
    Then the exit code is <code>
    And stderr <says> "not owned: <file>"
    And "artifacts/change.patch" contains "<file>"
    And `git diff --quiet` succeeds

    Examples:
      | file        | code | says     |
      | src/app.txt | 0    | lacks    |
      | README.md   | 5    | contains |
