Feature: The README's examples run as they stand
  Its "Install" section runs under `make check-install`.

  Background:
    Given a repository
    And the file "Makefile":
      """
      test: ; grep limit src/auth/login.txt
      """
    And the user has run `git add Makefile; git commit -qm Test; echo mine >> README.md`

  Scenario: A verified change lands beside uncommitted work
    Given an agent that runs `grep -q 'sixth failed login' && echo limit >> src/auth/login.txt; report`
    When the user follows "Run" in the README
    Then the checkout's status is " M README.md,  M src/auth/login.txt, ?? task.yaml"

  Scenario: A change that fails its acceptance command does not
    Given an agent that runs `echo other >> src/auth/login.txt; report`
    When the user follows "Run" in the README
    Then it exits 6 with NEEDS_HUMAN, naming "failing_tests"
    And "src/auth/login.txt" reads "login"

  Scenario: Review, handoff and undo
    When the user follows "Look before you deliver" in the README
    Then the records have:
      | 0.patch     | contains +Ship |
      | 1.delivered | ["TODO"]       |
      | 2.undone    | ["TODO"]       |
    And the checkout's status is " M README.md"

  Scenario: Its test commands and its links
    Then CI runs the README's test commands
    And every link in the manual leads somewhere
