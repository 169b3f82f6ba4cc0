Feature: A job can be given another turn

  Background:
    Given a repository
    And an agent that runs:
      """
      prompt=$(cat)
      case $prompt in
        *"Now wait"*) gate ;;
        *"Now the second"*) echo second turn; touch src/second ;;
        *) echo first turn; touch src/first ;;
      esac
      report
      """
    And the user has run `echo '{goal: g, owned_paths: [src]}' | wb-run --task -`
    And its id is kept as FIRST

  Scenario: The patch grows from the same baseline, and the earlier logs are kept
    When the user runs `wb-dispatch --resume $JOB --message 'Now the second' | wb-collect --wait`
    Then the job is ok
    And the record has:
      | job_id | $FIRST |
    And the changed files are "src/first, src/second"
    And "$JOB_DIR/stdout.jsonl" contains "second turn"
    And "$JOB_DIR/turns/1/stdout.jsonl" contains "first turn"

  Scenario: An archived worktree is brought back for the turn
    Given the user has run `wb-worktree archive $JOB`
    When the user runs `wb-run --resume $JOB --message 'Now the second'`
    Then the job is ok
    And the changed files are "src/first, src/second"

  Scenario: While the turn runs, the paths are claimed and the old result is gone
    Given the user has run `wb-dispatch --resume $JOB --message 'Now wait'`
    And the job has reached the gate
    Then `wb-lock check src` fails
    When the user runs `wb-collect $JOB`
    Then the exit code is 7
    When the user runs `wb-dispatch --resume $JOB --message again`
    Then it exits 6 with BUSY

  Scenario: A turn that cannot get its paths leaves the result as it was
    Given the user has run `wb-lock acquire src`
    When the user runs `wb-dispatch --resume $FIRST --message 'Now the second'`
    Then it exits 4 with PATHS_LOCKED
    When the user runs `wb-collect $FIRST`
    Then the job is ok

  Scenario: A discarded job has nowhere to go on
    Given the user has run `wb-worktree discard $JOB confirm`
    When the user runs `wb-run --resume $JOB --message 'Now the second'`
    Then it exits 2 with NOT_FOUND

  Scenario: A further turn does not wipe out a change to the source during an earlier one
    Given the user has run `wb-dispatch --resume $JOB --message 'Now wait'`
    And the job has reached the gate
    And the user has run `echo mine >> src/app.txt`
    When the gate opens
    And the user runs `wb-collect --wait $JOB >/dev/null; wb-run --resume $JOB --message 'Now the second'`
    Then the job needs a person for "source_changed"
