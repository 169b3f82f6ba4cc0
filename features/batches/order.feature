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

  Scenario: Cancelling a task in the middle does not let the next one overtake
    Given the task:
      """
      - {name: one, goal: g, command: gate; echo one >> a, owned_paths: [a]}
      - {name: two, goal: g, command: echo two >> a, owned_paths: [a]}
      - {name: three, goal: g, command: echo three >> a, owned_paths: [a]}
      - {name: apart, goal: g, command: gate apart; touch b, owned_paths: [b]}
      """
    And the user has run `wb-dispatch --task $TASK --max-parallel 2 > $SCRATCH/jobs`
    When the user runs `grep '"two"' $SCRATCH/jobs | wb-cancel`
    And the gate "apart" opens
    And the user runs `grep apart $SCRATCH/jobs | wb-collect --wait`
    And the user runs `grep three $SCRATCH/jobs | wb-collect --wait --wait-timeout 0.3`
    Then the exit code is 7
    When the gate opens
    And the user runs `wb-collect --wait < $SCRATCH/jobs | wb-worktree handoff`
    Then `xargs < a` prints "one three"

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

  Scenario: Git knows the files that an earlier task added
    Given the task:
      """
      - {goal: g, command: echo old | tee one two, owned_paths: "**"}
      - {goal: g, command: git mv one moved; git grep -l old | xargs sed -i s/old/new/, owned_paths: "**"}
      """
    When the user runs `wb-run --task $TASK | wb-worktree handoff`
    Then `cat moved two | xargs` prints "new new"
    And "one" does not exist
