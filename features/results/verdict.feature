Feature: A result is ok only when nobody is needed

  Background:
    Given a repository

  Scenario: Verified work
    Given the task:
      """
      goal: The app greets
      command: echo hello > src/app.txt
      owned_paths: [src]
      acceptance: [grep hello src/app.txt]
      """
    When the user runs `wb-dispatch --task $TASK | wb-collect --wait`
    Then the job is ok
    And the record has:
      | protocol                   | 1              |
      | isolated                   | true           |
      | executor                   | shell          |
      | from                       | head           |
      | result.verified            | true           |
      | result.acceptance.*.status | ["pass"]       |
      | result.acceptance.0.tail   | contains hello |
      | result.artifacts.patch     | $PATCH         |

  Scenario: Without acceptance commands nothing is verified
    When a job owning "src" runs `touch src/new.txt`
    Then the job is ok
    And the record has:
      | result.verified | false |

  Scenario: The executor fails
    When a job owning "src" runs `touch src/new.txt; echo no such tool >&2; exit 9`
    Then the job ends as failed
    And the record has:
      | exit_code                | 9               |
      | result.changed_files_git | ["src/new.txt"] |

  Scenario: The executor ends up changing nothing
    When a job owning "src" runs `echo x > src/app.txt; git commit -qam x; echo app > src/app.txt; touch run.log`
    Then the job needs a person for "no_changes"

  Scenario: The user edits an owned path meanwhile
    Given a job owning "src" is held after `touch src/new.txt`
    And the user has run `echo mine >> src/app.txt; git commit -qam mine; echo mine > notes.txt`
    When the gate opens
    And the user runs `wb-collect --wait $JOB`
    Then the job needs a person for "source_changed"
    And the record has:
      | result.source_changes | ["notes.txt", "src/app.txt"] |

  Scenario: The user edits something else meanwhile
    Given a job owning "src" is held after `touch src/new.txt`
    And the user has run `echo mine >> README.md`
    When the gate opens
    And the user runs `wb-collect --wait $JOB`
    Then the job is ok
    And the record has:
      | result.source_changes | ["README.md"] |

  Scenario: Work in a nested repository cannot be held by a patch
    When a job owning "src" runs `touch src/new.txt; git init -q src/lib; echo work > src/lib/file`
    Then the job needs a person for "unrecorded_changes"
    And "$WORKTREE/src/lib/file" reads "work"

  Scenario: A long list is cut in print and whole on disk
    When a job owning "src" runs `cd src; touch $(seq 250)`
    Then the record has:
      | result.changed_files_git.#      | 200 |
      | result.totals.changed_files_git | 250 |
    And `cat $JOB_DIR/result.json | python -m json.tool --compact` prints a record with:
      | result.changed_files_git.# | 250 |
