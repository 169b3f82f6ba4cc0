Feature: A task does not run when what it needs is missing

  Background:
    Given a repository

  Scenario Outline: Results that disagree about <what> are not combined
    Given the task:
      """
      - {name: a, goal: g, command: echo a > x}
      - {name: b, goal: g, command: <command>}
      - {name: both, goal: g, command: touch c, after: [a, b]}
      """
    When the user runs `wb-run --task $TASK`
    Then the record named "both" has:
      | status          | failed            |
      | result.blockers | contains disagree |

    Examples:
      | what             | command            |
      | a file's content | echo b > x         |
      | file or folder   | mkdir x; touch x/y |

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

  Scenario Outline: A task is not delivered without its forerunner, which may arrive <how>
    Given the task:
      """
      - {name: library, goal: g, command: echo library > library}
      - {name: caller, goal: g, command: cp library caller, after: library, acceptance: test -s library}
      """
    And the user has run `wb-run --task $TASK > $SCRATCH/results`
    When the user runs `tail -1 $SCRATCH/results | wb-worktree handoff`
    Then it is refused with OUT_OF_ORDER
    When the user runs `tail -1 $SCRATCH/results | wb-worktree handoff --verify`
    Then it exits 5 with VALIDATION_FAILED
    When the user has run `<command>`
    And the user runs `tail -1 $SCRATCH/results | wb-worktree handoff <flags>`
    Then "caller" reads "library"

    Examples:
      | how                      | command                                                               | flags    |
      | by handoff, then an edit | head -1 $SCRATCH/results \| wb-worktree handoff; echo more >> library |          |
      | as a patch               | echo library > library                                                |          |
      | in another form          | echo rewritten > library                                              | --verify |

  Scenario: Nor is one that overlaps an earlier task, past one that failed, by handoff or by merge
    Given the task:
      """
      - {goal: g, command: touch src/library, owned_paths: src}
      - {goal: g, command: exit 1, owned_paths: src}
      - {goal: g, command: cp src/library src/caller, owned_paths: src}
      """
    When the user runs `wb-run --task $TASK`
    And the user runs `wb-worktree handoff $JOB`
    Then it is refused with OUT_OF_ORDER
    When the user runs `wb-worktree commit $JOB Caller > /dev/null; wb-worktree merge $JOB`
    Then it is refused with OUT_OF_ORDER
