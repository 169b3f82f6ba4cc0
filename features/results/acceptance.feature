Feature: Acceptance commands run on exactly the files in the patch

  Background:
    Given a repository

  Scenario: Their litter reaches neither the patch nor the worktree
    Given the task:
      """
      goal: g
      command: echo x >> src/app.txt
      owned_paths: [src]
      acceptance: [mkdir -p out/deep; touch coverage.xml out/deep/report src/tmp test.log; git add coverage.xml]
      """
    When the user runs `wb-run --task $TASK`
    Then the job is ok
    And the changed files are "src/app.txt"
    And `git -C $WORKTREE status --porcelain --ignored` prints " M src/app.txt"

  Scenario Outline: A command that passes by <what> verifies nothing
    Given the task:
      """
      goal: g
      command: echo bad | tee src/app.txt src/new.txt
      owned_paths: [src]
      acceptance: [<command>]
      """
    When the user runs `wb-run --task $TASK`
    Then the record has:
      | result.verified          | false                          |
      | result.changed_files_git | ["src/app.txt", "src/new.txt"] |
    And `cd $WORKTREE; cat src/app.txt src/new.txt README.md | xargs` prints "bad bad readme"

    Examples:
      | what                   | command                                 |
      | rewriting the work     | echo good > src/app.txt; rm src/new.txt |
      | rewriting another file | echo good > README.md                   |

  Scenario Outline: Work that depends on <file>, which the patch lacks, is not verified
    Given the task:
      """
      goal: g
      command: mkdir build; touch new.txt; echo needed > <file>
      acceptance: [cat <file>]
      """
    When the user runs `wb-run --task $TASK`
    Then the record has:
      | ok              | false |
      | result.verified | false |
    And "$WORKTREE/<file>" reads "needed"

    Examples:
      | file         |
      | build/module |
      | .env         |

  Scenario: They run in the folder that matches --cwd, with nothing on stdin
    When the user runs `echo '{goal: g, command: touch new, acceptance: [cat, ls new app.txt]}' | wb-run --task - --cwd src`
    Then the job is ok
    And the changed files are "src/new"

  Scenario: Work that depends on an edit to a copied, ignored file is not verified
    Given the user has run `echo local.cfg | tee -a .gitignore > .worktreeinclude; echo old > local.cfg`
    When the user runs `echo '{goal: g, command: echo new | tee a local.cfg, acceptance: [cmp a local.cfg]}' | wb-run --task -`
    Then the record has:
      | result.verified          | false              |
      | result.unverified_reason | contains local.cfg |

  Scenario: The patch survives a command that destroys the worktree
    When the user runs `echo '{goal: g, command: echo work > a, acceptance: [rm -rf $PWD]}' | wb-run --task - --sandbox off`
    Then the job ends as failed
    And the changed files are "a"
    And "$PATCH" contains "+work"

  Scenario: Bytecode from an earlier version of a file does not stand in for it
    Given the task:
      """
      goal: g
      command: echo X=1 > m.py; python -c 'import m'; cp -p m.py old; echo X=2 > m.py; touch -r old m.py
      acceptance: [python -c 'import m; assert m.X == 1']
      """
    When the user runs `wb-run --task $TASK`
    Then the job needs a person for "failing_tests"

  Scenario: An edit to a tracked file that the config calls a cache is not in the patch, so nothing is verified
    Given the user has run `echo 'ignore: [README.md]' > .wb-exec.yaml`
    When the user runs `echo '{goal: g, command: echo edit | tee new README.md, acceptance: grep edit README.md}' | wb-run --task -`
    Then the record has:
      | result.verified          | false              |
      | result.unverified_reason | contains README.md |
    And `wb-worktree validate $JOB` prints a record with:
      | verified | false |
