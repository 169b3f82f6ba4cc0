Feature: How owned paths are spelled

  Background:
    Given a repository

  Scenario Outline: Owning <owned>
    When a job owning "<owned>" runs `touch a.py src/a.py src/auth/a.py src/auth/b.txt`
    Then the violations are "<violations>"

    Examples:
      | owned                   | violations                              |
      | **                      |                                         |
      | *.py                    | src/a.py, src/auth/a.py, src/auth/b.txt |
      | src/**/*.py             | a.py, src/auth/b.txt                    |
      | src, !src/auth          | a.py, src/auth/a.py, src/auth/b.txt     |
      | ./src/auth/, $REPO/a.py | src/a.py                                |
      | src\\auth               | a.py, src/a.py                          |

  Scenario: Brackets and question marks are literal
    When a job owning "[id].txt, a?" runs `touch '[id].txt' i.txt 'a?' ab`
    Then the violations are "ab, i.txt"

  Scenario: Owned paths start at --cwd, and reported paths at the root
    When a job owning "auth, ../docs" with "--cwd src" runs `echo x | tee -a auth/login.txt app.txt ../docs/guide.txt`
    Then the changed files are "docs/guide.txt, src/app.txt, src/auth/login.txt"
    And the violations are "src/app.txt"

  Scenario: A star in the name of the --cwd folder is not a wildcard
    Given the user has run `mkdir 's*'; touch 's*/keep'; git add .; git commit -qm star`
    When a job owning "app.txt" with "--cwd 's*'" runs `echo x | tee -a app.txt ../src/app.txt`
    Then the violations are "src/app.txt"

  Scenario Outline: The scope cannot leave the repository by <path>
    When a job owning "<path>" runs `true`
    Then it exits 2 with INVALID_TASK, naming "owned_paths"
    And no job was started

    Examples:
      | path                |
      | src/../../elsewhere |
      | $SCRATCH            |
