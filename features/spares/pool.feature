Feature: Checkouts are kept as spares, within bounds

  Background:
    Given a repository
    And the disk has room for spares

  Scenario: warm makes spares, doctor counts them, create takes one and gc frees the rest
    When the user runs `wb-worktree warm 2`
    Then the checkout is unchanged
    And `git worktree list | wc -l | xargs` prints "1"
    And `wb-worktree doctor` prints a record with:
      | spares.count | 2 |
      | worktrees    | 0 |
    When a worktree
    Then there is 1 spare
    When the user runs `wb-worktree gc --dry-run`
    Then there is 1 spare
    When the user runs `wb-worktree gc`
    Then there are 0 spares
    And the worktree has the checkout's files and staging

  Scenario Outline: A checkout becomes a spare on <verb>
    Given a worktree
    When the user has run `wb-worktree <verb> $JOB <word>`
    Then there is 1 spare

    Examples:
      | verb    | word    |
      | release |         |
      | archive |         |
      | discard | confirm |

  Scenario Outline: With `spares: <most>`, no more are kept
    Given the user has run `echo 'spares: <most>' > .wb-exec.yaml`
    When the user has run `for n in 1 2; do wb-worktree create; done | sort | wb-worktree release`
    Then there are <most> spares

    Examples:
      | most |
      | 0    |
      | 1    |

  Scenario: A checkout with a live process inside is never handed on
    Given a worktree
    And the user starts `cd $WORKTREE; gate`
    And the job has reached the gate
    When the user has run `wb-worktree discard $JOB confirm`
    And sooner or later `test -z "$(ls $WB_EXEC_HOME/trash)"` succeeds
    And the gate opens
    Then there are 0 spares

  Scenario: A checkout with submodules is never handed on
    Given a submodule "sub"
    And a worktree
    When the user has run `wb-worktree release $JOB`
    Then there are 0 spares
