Feature: The user goes on working while a worktree is made

  Background:
    Given a repository

  Scenario Outline: An uncommitted file that is <what> just after the snapshot is not taken for the worktree's work
    Given the user has run `echo mine > notes; ln -s $(type -P git) $SCRATCH/git`
    And the program "git":
      """
      case "$*" in *"worktree add"*) <command> ;; esac
      exec "$SCRATCH/git" "$@"
      """
    When the user runs `wb-worktree create`
    Then "$WORKTREE/notes" reads "mine"
    And `wb-worktree review $JOB` prints a record with:
      | changed_files | [] |

    Examples:
      | what    | command                    |
      | saved   | echo later >> $REPO/notes  |
      | deleted | rm $REPO/notes             |

  Scenario: A git gc that met an archive has left a folder under the worktree's name
    Given a worktree where someone ran `echo work > new`
    And the worktree is noted
    And the user has run `wb-worktree archive $JOB; mkdir -p .git/worktrees/$JOB/logs`
    Then restoring brings back the worktree as noted
    And `ls .git/worktrees` prints "$JOB"
