Feature: Confined or not, what a job does to shared state is reported

  Background:
    Given a repository

  Scenario: Without bubblewrap, auto runs unconfined and on refuses
    Given bwrap is not installed
    When a job owning "src" with "--sandbox on" runs `touch src/new.txt`
    Then the exit code is 1
    And no job was started
    When a job owning "src" runs `touch src/new.txt`
    Then the job is ok
    And the record has:
      | confined | false |

  Scenario: A bubblewrap that cannot start counts as none
    Given the program "bwrap":
      """
      echo 'bwrap: No permissions to create new namespace' >&2; exit 1
      """
    When a job owning "src" runs `touch src/new.txt`
    Then the job is ok
    And the record has:
      | confined | false |

  Scenario: A write into the source checkout by absolute path
    When a job owning "src" with "--sandbox off" runs `echo x | tee src/app.txt $REPO/src/app.txt`
    Then the job needs a person for "source_changed"

  Scenario: Changes to the shared config, hooks, stash and branches
    When a job owning "src" with "--sandbox off" runs:
      """
      git config alias.st status
      touch $REPO/.git/hooks/pre-push
      echo x >> src/app.txt; git stash -q; git stash apply -q
      git branch stray
      """
    Then the record has:
      | result.shared_git_changes | contains config |
      | result.shared_git_changes | contains hooks  |
      | result.shared_git_changes | contains stash  |
      | result.shared_git_changes | contains stray  |

  Scenario: A commit on the job's own branch is not one
    When a job owning "src" runs `echo x >> src/app.txt; git commit -qam work`
    Then the record has:
      | result.shared_git_changes | [] |
