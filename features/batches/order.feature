Feature: Tasks of a batch build on each other

  Background:
    Given a repository

  Scenario: A task starts from the combined results of those it names, and all land in order
    Given the task:
      """
      - {name: both, goal: g, command: cat a b > c, owned_paths: [c], after: [a, b]}
      - {name: a, goal: g, command: echo a > a, owned_paths: [a]}
      - {name: b, goal: g, command: echo b > b, owned_paths: [b]}
      """
    When the user runs `wb-dispatch --task $TASK | wb-collect --wait | tee $SCRATCH/results`
    Then the records have:
      | *.ok                       | [true, true, true] |
      | 2.name                     | both               |
      | 2.result.changed_files_git | ["c"]              |
    When the user runs `wb-worktree handoff < $SCRATCH/results`
    Then `cat a b c | xargs` prints "a b a b"

  Scenario: Overlapping tasks run in file order, each from the last result that was ok
    Given the task:
      """
      - {name: one, goal: g, command: echo one >> src/app.txt, owned_paths: [src]}
      - {name: bad, goal: g, command: echo bad >> src/app.txt; false, owned_paths: [src/app.txt]}
      - {name: two, goal: g, command: echo two >> src/app.txt, owned_paths: ["**/*.txt"]}
      """
    When the user runs `wb-dispatch --task $TASK | wb-collect --wait | wb-worktree handoff`
    Then the records have:
      | *.ok | [true, false, true] |
    And `xargs < src/app.txt` prints "app one two"

  Scenario: A task whose forerunner is not ok fails without running
    Given the task:
      """
      - {name: stray, goal: g, command: touch stray, owned_paths: [a]}
      - {name: next, goal: g, command: touch $SCRATCH/ran, after: [stray]}
      """
    When the user runs `wb-run --task $TASK`
    Then the record named "next" has:
      | status          | failed         |
      | result.blockers | contains stray |
    And "$SCRATCH/ran" does not exist

  Scenario: An input may come from an earlier task, but it has to come
    Given the task:
      """
      - {name: a, goal: g, command: touch a}
      - {goal: g, command: cp a b, after: a, inputs: a}
      - {goal: g, command: touch c, after: a, inputs: nil}
      """
    When the user runs `wb-run --task $TASK --max-parallel 1`
    Then the records have:
      | *.status | ["done", "done", "failed"] |

  Scenario: The whole batch starts from the checkout as it was at dispatch
    Given the task:
      """
      - {name: first, goal: g, command: gate; touch a}
      - {name: later, goal: g, command: grep readme README.md > b}
      """
    And the user has run `wb-dispatch --task $TASK --max-parallel 1 > $SCRATCH/jobs`
    And the user has run `echo changed > README.md; git commit -qam changed`
    When the gate opens
    And the user runs `wb-collect --wait < $SCRATCH/jobs`
    Then the records have:
      | *.ok | [true, true] |

  Scenario Outline: <fault> refuses the whole file
    Given the task:
      """
      - {name: fine, goal: g, command: ls}
      - {name: first, goal: g, command: ls, after: [second]}
      - {goal: g, command: ls, <keys>}
      """
    When the user runs `wb-dispatch --task $TASK`
    Then it exits 2 with INVALID_TASK, naming "<cause>"
    And no job was started

    Examples:
      | fault           | keys                         | cause  |
      | A cycle         | name: second, after: [first] | second |
      | An unknown name | name: other                  | second |
      | A repeated name | name: fine                   | fine   |
      | One bad task    | name: second, inputs: [nil]  | second |
