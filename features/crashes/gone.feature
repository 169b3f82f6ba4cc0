Feature: A worktree's folder or its repository is moved or deleted

  Background:
    Given a repository
    And an agent that runs `echo work >> src/app.txt; report`
    And the user has run `echo '{goal: g, owned_paths: [src]}' | wb-run --task -`

  Scenario: A deleted folder comes back as the job left it
    Given the worktree is noted
    And the user has run `rm -r $WORKTREE`
    When recovering mends it, and recovering again changes nothing
    Then the worktree is as noted

  Scenario Outline: Recovering inside a moved repository finds <what> again
    Given the user has run `<earlier>`
    And the background work has ended
    And the repository is moved
    When the user runs `wb-worktree review $JOB`
    Then it exits 1 with STATE_CORRUPT, naming "recover"
    When recovering mends it, and recovering again changes nothing
    And the user runs `<next>`
    Then the exit code is 0
    And `git diff --name-only` prints "<changed>"

    Examples:
      | what         | earlier                  | next                                                     | changed     |
      | a job        | :                        | wb-run --resume $JOB --message m \| wb-worktree handoff  | src/app.txt |
      | an archive   | wb-worktree archive $JOB | wb-worktree restore $JOB \| wb-worktree handoff          | src/app.txt |
      | a handoff    | wb-worktree handoff $JOB | wb-worktree undo $JOB                                    |             |

  Scenario: The repository moves after a supervisor has died
    Given a job owning "docs" is held after `echo partial >> docs/guide.txt`
    When its supervisor is killed
    And the repository is moved
    And recovering mends it, and recovering again changes nothing
    Then "$PATCH" contains "+partial"

  Scenario: With the repository deleted, the files stay until they are discarded
    Given the background work has ended
    And the user has run `rm -rf .git`
    When the user runs `wb-worktree gc --older-than 0 > /dev/null; wb-worktree recover`
    Then the exit code is 1
    And the record has:
      | manual.*.id      | ["$JOB"]                   |
      | manual.0.problem | contains is no longer at |
    And the lines of "$WORKTREE/src/app.txt" are "app work"
    And "$PATCH" contains "+work"
    When the user runs `wb-worktree discard $JOB confirm > /dev/null; wb-worktree recover`
    Then the exit code is 0
