Feature: A torn record costs no work
  wb renames each record into place, so a torn one comes from a power cut or a failing disk.

  Background:
    Given a repository
    And a job owning "**" runs `echo work >> src/app.txt; rm README.md; echo output > run.log`

  Scenario Outline: A finished job's <record>
    Given "$JOB_DIR/<record>" is torn
    Then `wb-worktree doctor` prints a record with:
      | problems.*.id | ["$JOB"] |
    When recovering mends it, and recovering again changes nothing
    And the user runs `wb-collect $JOB`
    Then the exit code is <collected>
    When the user runs `wb-worktree handoff $JOB`
    Then the checkout's status is " M src/app.txt,  D README.md"

    Examples:
      | record      | collected |
      | job.json    | 2         |
      | result.json | 1         |
      | exit.json   | 0         |

  Scenario Outline: The <record> of a job whose supervisor has died
    Given a job owning "docs" with "--sandbox off" is held after `echo work >> docs/guide.txt; sleep 600 &`
    When its supervisor is killed
    And "<file>" is torn
    And recovering mends it, and recovering again changes nothing
    And the user runs `wb-worktree handoff $JOB --accept failed`
    Then the checkout's status is " M docs/guide.txt"

    Examples:
      | record    | file                       |
      | job.json  | $JOB_DIR/job.json          |
      | heartbeat | $JOB_DIR/heartbeat.json    |
      | claim     | $WB_EXEC_HOME/queue/*.json |

  Scenario: A worktree's record
    Given "$WB_EXEC_HOME/records/$JOB/worktree.json" is torn
    When the user runs `wb-worktree gc --older-than 0 > /dev/null; wb-worktree recover`
    Then the exit code is 1
    And the record has:
      | manual.*.id   | ["$JOB"]         |
      | manual.0.hint | contains discard |
    And "$WORKTREE/run.log" reads "output"
    And `git apply --check $PATCH` succeeds

  Scenario Outline: The <record> behind an archive
    Given the worktree is noted
    And the user has run `<before>`
    And "$WB_EXEC_HOME/records/$JOB/<file>" is torn
    And the user has run `<after>`
    Then restoring brings back the worktree as noted

    Examples:
      | record        | file               | before                   | after                    |
      | seal          | seal/seal.json     | :                        | wb-worktree archive $JOB |
      | list of files | archive/files.json | wb-worktree archive $JOB | wb-worktree recover      |

  Scenario: The journal of an interrupted handoff
    Given `wb-worktree handoff $JOB` is killed before "rename .*/repo/src/app.txt"
    And "$WB_EXEC_HOME/records/$JOB/handoff-*/journal.json" is torn
    When the user runs `wb-worktree recover`
    Then the record has:
      | manual.0.problem | contains may hold part of it |
    And `cat $WB_EXEC_HOME/records/$JOB/handoff-*/before/README.md` prints "readme"
    And the worktree is active

  Scenario: An approval of the repository's commands, and a spare's seal
    Given the disk has room for spares
    And the user has run `echo 'setup: ["true"]' > .wb-exec.yaml; wb-worktree trust; wb-worktree warm`
    And "$WB_EXEC_HOME/trust/*.json" is torn
    And "$WB_EXEC_HOME/spares/*/seal.json" is torn
    When the user runs `wb-worktree create`
    Then it exits 6 with UNTRUSTED
    And `wb-worktree trust && wb-worktree create` succeeds
