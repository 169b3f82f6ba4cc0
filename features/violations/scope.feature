Feature: A write outside the owned paths is a violation
  The changes are observed, so it does not matter what the executor says of them.

  Background:
    Given a repository

  Scenario: Work in scope is ok and stays out of the source checkout
    When a job owning "src/auth" runs `echo new > src/auth/login.txt; echo new > src/auth/token.txt`
    Then the job is ok
    And the changed files are "src/auth/login.txt, src/auth/token.txt"
    And the checkout is unchanged

  Scenario Outline: <what> outside the scope
    When a job owning "src/auth" runs `<command>`
    Then the job needs a person for "out_of_scope_writes"
    And the violations are "<violations>"

    Examples:
      | what                    | command                                               | violations     |
      | An edit                 | echo x >> README.md; echo x >> src/auth/login.txt     | README.md      |
      | A name with that prefix | mkdir src/authz; echo x > src/authz/a                 | src/authz/a    |
      | A deletion              | rm docs/guide.txt                                     | docs/guide.txt |
      | A mode change           | chmod +x src/app.txt                                  | src/app.txt    |
      | A rename to             | git mv src/auth/login.txt docs/                       | docs/login.txt |
      | A rename from           | git mv docs/guide.txt src/auth/                       | docs/guide.txt |
      | A committed edit        | echo x >> README.md; git commit -qam edit             | README.md      |
      | An edit through a link  | ln -s ../../README.md src/auth/l; echo x > src/auth/l | README.md      |

  Scenario: An edit that git was told to overlook is still seen
    When a job owning "src/auth" runs:
      """
      git update-index --assume-unchanged README.md
      git update-index --skip-worktree src/app.txt
      echo x | tee -a README.md src/app.txt src/auth/login.txt
      """
    Then the violations are "README.md, src/app.txt"

  Scenario: An executor that hides a violation in its report is caught
    Given an agent that runs:
      """
      echo x | tee -a README.md src/app.txt >/dev/null
      report '{"summary":"only src","changed_files":["src/app.txt"],"tests":[]}'
      """
    When the user runs `echo '{"goal":"g","owned_paths":["src"]}' | wb-run --task -`
    Then the job needs a person for "out_of_scope_writes"
    And the record has:
      | result.changed_files     | ["src/app.txt"]              |
      | result.changed_files_git | ["README.md", "src/app.txt"] |

  Scenario: With no owned paths, only new files are in scope
    When a job owning "" runs `echo x > new.txt; echo x >> README.md; rm src/app.txt`
    Then the violations are "README.md, src/app.txt"

  Scenario: Tool caches and ignored output are not violations
    Given the user has run `echo 'ignore: ["*.bak"]' > .wb-exec.yaml`
    When a job owning "src" runs:
      """
      mkdir build __pycache__ .pytest_cache
      touch build/out run.log __pycache__/a.pyc .pytest_cache/v .DS_Store README.bak src/new.txt
      """
    Then the job is ok
    And the record has:
      | result.changed_files_git | ["src/new.txt"]  |
      | result.ignored_writes    | contains build   |
      | result.ignored_writes    | contains run.log |
