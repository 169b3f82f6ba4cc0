Feature: A mistake gets an error record with a next step

  Background:
    Given a repository
    And the task:
      """
      {goal: g}
      """

  Scenario Outline: <command>
    When the user runs `<command>`
    Then it exits <code> with <error>
    And no job was started

    Examples:
      | command                                                  | code | error            |
      | wb frobnicate                                            | 2    | USAGE            |
      | wb-dispatch                                              | 2    | USAGE            |
      | wb-collect --wait                                        | 2    | USAGE            |
      | wb-status <<< 'not a record'                             | 2    | USAGE            |
      | wb-status <<< '{"job_id": 5}'                            | 2    | USAGE            |
      | wb-jobs --limt 3                                         | 2    | USAGE            |
      | wb-dispatch --task $TASK --timeout -1                    | 2    | USAGE            |
      | wb-dispatch --task $TASK --max-parallel 0                | 2    | USAGE            |
      | wb-lock run src                                          | 2    | USAGE            |
      | wb-logs ../../repo                                       | 2    | NOT_FOUND        |
      | wb-dispatch --task $TASK                                 | 1    | CLI_NOT_FOUND    |
      | WB_EXEC_HOME=$TASK/state WB_CLI=true wb-run --task $TASK | 1    | STATE_UNWRITABLE |

  Scenario Outline: A wrong <flag> is named
    When the user runs `wb-dispatch --task $TASK <flag> nowhere`
    Then the exit code is 2
    And stdout contains "nowhere"

    Examples:
      | flag       |
      | --task     |
      | --cwd      |
      | --executor |

  Scenario: A WB_CLI that is missing is not replaced by another program
    Given the program "codebuddy":
      """
      touch $SCRATCH/ran
      """
    When the user runs `WB_CLI=$SCRATCH/missing wb-run --task $TASK`
    Then it exits 1 with CLI_NOT_FOUND
    And "$SCRATCH/ran" does not exist
