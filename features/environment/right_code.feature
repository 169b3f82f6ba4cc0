Feature: Tests in a worktree test that worktree
  The source checkout's code passes the acceptance command, and the job breaks it.

  Background:
    Given a repository with:
      | .gitignore           | .venv/         |
      | src/calc/__init__.py | VALUE = "good" |
      | scripts/value        | echo good      |
    And the task:
      """
      goal: g
      command: echo 'VALUE = "broken"' > src/calc/__init__.py; echo 'echo broken' > scripts/value
      owned_paths: [src, scripts]
      acceptance: [eval "$CHECK" | grep -w broken]
      """
    And the variable CHECK is "python -c 'import calc; print(calc.VALUE)'"

  Scenario: PYTHONPATH points into the source checkout
    When the user runs `PYTHONPATH=$REPO/src wb-run --task $TASK`
    Then the job is ok

  Scenario: PATH points into the source checkout
    Given the user has run `chmod +x scripts/value; git commit -qam executable`
    When the user runs `CHECK=value PATH=$REPO/scripts:$PATH wb-run --task $TASK`
    Then the job is ok

  Scenario Outline: A virtual environment has the source checkout installed as editable, by <means>
    Given the user has run `python -m venv --without-pip <venv>`
    And the source checkout's "src" is installed in "<venv>" by <means>
    When the user runs `. <venv>/bin/activate; wb-run --task $TASK`
    Then the job is ok
    And `<venv>/bin/python -B -c 'import calc; print(calc.VALUE)'` prints "good"

    Examples:
      | venv          | means          |
      | .venv         | a path file    |
      | $SCRATCH/venv | an import hook |

  Scenario Outline: <check> drops PYTHONPATH: confined it tests the worktree, and unconfined it verifies nothing
    Given the user has run `python -m venv --without-pip .venv`
    And the source checkout's "src" is installed in ".venv" by <means>
    And the file "Makefile":
      """
      test: ; PYTHONPATH=. python test.py
      """
    And the user has run `echo 'import calc; assert calc.VALUE == "good"' > test.py; git add .; git commit -qm Test`
    And the user has run `sed -i '/^acceptance/d' $TASK; echo 'acceptance: <check>' >> $TASK`
    When the user runs `. .venv/bin/activate; wb-run --task $TASK --sandbox off`
    Then the record has:
      | result.verified          | false                     |
      | result.unverified_reason | contains drops PYTHONPATH |
    Given a system where `bwrap --dev-bind / / true` works
    When the user runs `. .venv/bin/activate; wb-run --task $TASK`
    Then the job needs a person for "failing_tests"
    And the record has:
      | result.acceptance.0.tail | contains AssertionError |
    And `.venv/bin/python -B test.py` succeeds

    Examples:
      | check                           | means          |
      | make test                       | a path file    |
      | python -I test.py               | an import hook |
      | env -i $REPO/.venv/bin/python test.py | a path file |

  Scenario Outline: A command that names the source checkout as <path> verifies nothing
    Given the user has run `echo '{goal: g, command: touch new, acceptance: [cat <path>/scripts/value]}' > $TASK`
    And the user has run `ln -s repo ../link`
    When the user runs `HOME=${REPO%/*} wb-run --task $TASK`
    Then the record has:
      | result.verified          | false                    |
      | result.unverified_reason | contains source checkout |

    Examples:
      | path    |
      | '$REPO' |
      | $REPO   |
      | ~/repo  |
      | ~/link  |
