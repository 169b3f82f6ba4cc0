@matrix
Feature: A worktree verb can be killed at any step
  After `wb-worktree recover`, the target and the worktree are each as they were or as the verb would have left them.
  No claim, process, pin or folder is left over, recovering again changes nothing, and the verb can be run again.

  Background:
    Given a repository with a remote, and uncommitted work
    And a finished job that edited, staged, added, deleted and linked files, and left ignored output

  Scenario Outline: <verb>
    Given the user has run `<earlier>`
    Then `wb-worktree <verb>` can be killed at any step

    Examples:
      | verb                         | earlier                                                                           |
      | create                       | :                                                                                 |
      | create fresh                 | :                                                                                 |
      | validate $JOB                | :                                                                                 |
      | handoff $JOB                 | :                                                                                 |
      | handoff $JOB --verify --keep | :                                                                                 |
      | undo $JOB                    | wb-worktree handoff $JOB                                                          |
      | commit $JOB Done             | :                                                                                 |
      | branch $JOB topic            | :                                                                                 |
      | merge $JOB                   | git commit -qam Mine; wb-worktree commit $JOB Done                                |
      | push $JOB                    | wb-worktree commit $JOB Done; wb-worktree branch $JOB topic                       |
      | archive $JOB                 | wb-worktree commit $JOB Done; echo more >> $WORKTREE/src/app.txt                  |
      | restore $JOB                 | wb-worktree archive $JOB                                                          |
      | discard $JOB confirm         | :                                                                                 |
      | gc --older-than 0            | rm $WORKTREE/run.log; wb-worktree handoff $JOB                                    |
      | warm                         | :                                                                                 |

  Scenario: release
    Given a worktree
    Then `wb-worktree release $JOB` can be killed at any step

  Scenario: create, from a spare
    Given the user has run `wb-worktree warm`
    Then `wb-worktree create head` can be killed at any step

  Scenario Outline: The user edits the target between a killed <verb> and the recovery
    Given the user has run `<earlier>`
    Then `wb-worktree <verb>` can be killed at any step, and an edit to "src/app.txt" after that survives

    Examples:
      | verb                | earlier                                            |
      | handoff $JOB --keep | :                                                  |
      | undo $JOB           | wb-worktree handoff $JOB                           |
      | merge $JOB          | git commit -qam Mine; wb-worktree commit $JOB Done |

  Scenario Outline: recover, after a killed <verb>
    Given the user has run `<earlier>`
    And that each time, `wb-worktree <verb> $JOB` was first killed before "<step>"
    Then `wb-worktree recover` can be killed at any step

    Examples:
      | verb     | step                        | earlier                  |
      | handoff  | rename .*/repo/src/link     | :                        |
      | archive  | rmtree .*/worktrees/        | :                        |
      | restore  | git update-index -q         | wb-worktree archive $JOB |
      | validate | test -f src/link            | :                        |

  Scenario: recover, after the worktree's folder was deleted
    Given the user has run `rm $WORKTREE/run.log`
    And that each time, the user first ran `rm -r $WORKTREE`
    Then `wb-worktree recover` can be killed at any step
