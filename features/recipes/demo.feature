Feature: The demo does real work, with no key and no agent

  Background:
    Given a repository
    And jq is not installed

  Scenario: It goes from parallel jobs to a handoff and an undo, and leaves nothing behind
    When at a terminal the user runs `sh $PROJECT/features/demo.sh`
    Then the exit code is 0
    And the terminal shows "checked: both jobs are running"
    And the terminal shows "✗ PATHS_LOCKED: … has claimed src"
    And the terminal shows "✓ … verified · fix-total · shell · …"
    And the terminal shows "not owned tests/cart.sh"
    And the terminal shows "✓ … delivered 1 file · verified · to …"
    And the terminal shows "checked: your checkout is exactly as it was at the start"
    And no process is left
    And `ls $TMPDIR` prints ""
    And "$WB_EXEC_HOME" does not exist

  Scenario: EXECUTOR gives the task to an agent, with the user's settings
    Given the program "helper":
      """
      grep -q 'multiplies the price' && echo 'total() { echo $(($1 * $2)); }' > src/cart.sh; report
      """
    And the file "$WB_EXEC_HOME/config.yaml":
      """
      executors: {mine: {cli: helper}}
      """
    When the user runs `EXECUTOR=mine sh $PROJECT/features/demo.sh`
    Then the exit code is 0
    And stdout contains "checked: the test passes in your checkout"

  Scenario: It fails when the agent only says that the work is done
    Given an agent that runs `report`
    When the user runs `EXECUTOR=custom sh $PROJECT/features/demo.sh`
    Then the exit code is 1
    And stderr contains "The demo failed"
