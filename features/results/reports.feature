Feature: An agent's report is its own account, not evidence

  Background:
    Given a repository
    And the task:
      """
      {goal: A note exists}
      """

  Scenario Outline: A report with <what>
    Given an agent that runs `touch note; report '<report>'`
    When the user runs `wb-run --task $TASK`
    Then the job needs a person for "<reason>"

    Examples:
      | what            | report                                                                               | reason        |
      | a blocker       | {"summary":"s","changed_files":[],"tests":[],"blockers":["no access"]}               | blocked       |
      | a failed test   | {"summary":"s","changed_files":[],"tests":[{"cmd":"t","status":"fail","detail":""}]} | failing_tests |
      | the wrong shape | {"summary":3,"tests":"all pass"}                                                     | no_report     |

  Scenario: Prose is not a report, unless acceptance commands speak instead
    Given an agent that runs `touch note; printf 'All done\377\n[1]\n{"type":\n'`
    When the user runs `wb-run --task $TASK`
    Then the job needs a person for "no_report"
    When the user runs `echo '{goal: g, acceptance: [test -f note]}' | wb-run --task -`
    Then the job is ok

  Scenario: A blocker counts even in a report of the wrong shape
    Given an agent that runs `touch note; report '{"summary":"could not","blockers":"no key"}'`
    When the user runs `echo '{goal: g, acceptance: [test -f note]}' | wb-run --task -`
    Then the job needs a person for "blocked"

  Scenario: A claim that the tests pass is checked
    Given an agent that runs:
      """
      touch note
      report '{"summary":"green","changed_files":["note"],"tests":[{"cmd":"t","status":"pass","detail":""}]}'
      """
    When the user runs `echo '{goal: g, acceptance: ["true", "echo red; exit 3"]}' | wb-run --task -`
    Then the job needs a person for "failing_tests"
    And the record has:
      | result.verified               | false        |
      | result.acceptance.*.exit_code | [0, 3]       |
      | result.acceptance.1.tail      | contains red |

  Scenario: A custom executor gets its placeholders expanded once, and task text stays text
    Given an agent that runs:
      """
      printf %s "$1" > prompt; test "$2" = "$PWD" && echo "$3" | grep -q summary || exit 1
      printf '%s\n' '{"type":"result","result":"{\"summary\":\"as text\",\"changed_files\":[],\"tests\":[]}"}'
      """
    And the variable WB_CLI_ARGV is "["{prompt}", "{cwd}", "{schema}"]"
    When the user runs `echo '{"goal":"Keep {cwd} and $(touch run) 語"}' | wb-run --task -`
    Then the job is ok
    And the changed files are "prompt"
    And "$WORKTREE/prompt" contains "Keep {cwd} and $(touch run) 語"
    And the record has:
      | result.summary | as text |
