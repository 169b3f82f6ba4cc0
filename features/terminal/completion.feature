Feature: Tab completes tools, verbs, flags, executors and ids

  Background:
    Given a repository

  Scenario Outline: In a real shell
    Given <shell> is installed
    And a job owning "" runs `touch new.txt`
    And the file "$WB_EXEC_HOME/config.yaml":
      """
      executors: {quick: {adapter: codex}}
      """
    Then in <shell>, Tab completes:
      | wb wor                        | wb worktree                                   |
      | wb-worktree hand              | wb-worktree handoff                           |
      | wb worktree handoff --thr     | wb worktree handoff --three-way               |
      | wb worktree review $START     | wb worktree review $JOB                       |
      | wb-collect --wait $START      | wb-collect --wait $JOB                        |
      | wb-run --executor codex,qu    | wb-run --executor codex,quick                 |
      | wb-run --from=w               | wb-run --from=working-state                   |
      | wb-worktree push --accept out | wb-worktree push --accept out_of_scope_writes |
      | wb-run --task READ            | wb-run --task README.md                       |
      | wb-jobs --cwd do              | wb-jobs --cwd docs                            |

    Examples:
      | shell |
      | bash  |
      | zsh   |
      | fish  |

  Scenario: Completing changes nothing, and never answers with an error
    Given the variable WB_EXEC_HOME is "$SCRATCH/none"
    Then `wb completion bash -- wb status ''; wb completion bash -- wb lock release ''; wb completion bash -- wb nope ''` prints ""
    And "$WB_EXEC_HOME" does not exist

  Scenario: Another shell is refused
    When the user runs `wb completion tcsh`
    Then it exits 2 with USAGE, naming "wb completion --help"
