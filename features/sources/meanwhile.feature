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

  Scenario: A git gc removes the folder that each kind of object is about to be written to
    Given the user has run `ln -s $(type -P git) $SCRATCH/git`
    And the program "git":
      """
      for word; do
        case $word in mktree|commit-tree|merge-tree|update-index)
          mkdir "$SCRATCH/$word" 2>/dev/null || break
          echo "error: unable to create temporary file: No such file or directory" >&2; exit 128
        esac
      done
      exec "$SCRATCH/git" "$@"
      """
    And a job owning "src" runs `echo job >> src/app.txt`
    And the user has run `echo later >> README.md; git commit -qam Later`
    When the user runs `wb-worktree handoff $JOB`
    Then the checkout's status is " M src/app.txt"
    And `ls -d $SCRATCH/*-tree $SCRATCH/mktree $SCRATCH/update-index | wc -l` prints "4"
