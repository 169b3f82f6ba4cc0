Feature: A job whose supervisor was killed is failed, and the next command tidies up

  Background:
    Given a repository

  Scenario Outline: <tool> stops the leftovers, saves the partial patch and frees the paths
    Given a job owning "src" with "--sandbox off" is held after `echo partial >> src/app.txt; sleep 600 &`
    When its supervisor is killed
    Then `wb-status $JOB` prints a record with:
      | status | failed |
    When the user runs `<tool> $JOB`
    Then no process is left
    And "$PATCH" contains "+partial"
    And no claim is held
    When the user runs `wb-collect $JOB`
    Then the job ends as failed

    Examples:
      | tool       |
      | wb-collect |
      | wb-cancel  |

  Scenario: An overlapping dispatch does the same
    Given a job owning "src" is held after `echo partial >> src/app.txt`
    And its id is kept as DEAD
    When its supervisor is killed
    And a job owning "src" runs `touch src/new.txt`
    Then the job is ok
    And no process is left
    And "$WB_EXEC_HOME/jobs/$DEAD/change.patch" contains "+partial"

  Scenario: A collector that is already waiting learns of it
    Given a job owning "src" is held
    When the user starts `wb-collect --wait $JOB`
    And its supervisor is killed
    And that command ends
    Then the job ends as failed

  Scenario: Files set aside for the acceptance commands are not lost
    Given the task:
      """
      goal: g
      command: echo work > new.txt; echo output > run.log
      acceptance: [touch litter; gate]
      """
    And the user has run `wb-dispatch --task $TASK`
    And the job has reached the gate
    When its supervisor is killed
    And the user runs `wb-collect $JOB`
    Then the job ends as failed
    And the changed files are "new.txt"
    And "$WORKTREE/run.log" reads "output"

  Scenario: A supervisor that is alive but silent is stalled, keeps its paths, and can be cancelled
    Given a job owning "src" is held
    And its supervisor has been frozen for two minutes
    Then `wb-status $JOB` prints a record with:
      | status | stalled |
    And `wb-lock check src` fails
    When the user runs `wb-cancel $JOB | wb-collect`
    Then the job ends as cancelled
