@matrix
Feature: The disk can fill up, and the state folder can turn read-only, at any step
  The command succeeds or gives a clear error, and so does `wb-worktree recover` while the trouble lasts. Once it is
  over, all holds that holds after a kill. The full disk is a small tmpfs with the repository and the state on it.

  Background:
    Given a repository with a remote, and uncommitted work
    And a finished job that edited, staged, added, deleted and linked files, and left ignored output
    And the task:
      """
      {goal: g, command: work src/new.txt run.log, owned_paths: [src, README.md], acceptance: [test -f src/new.txt]}
      """

  Scenario Outline: A full disk in <command>
    Given the user has run `<earlier>`
    Then the disk can fill up at any step of `<command>`

    Examples:
      | command                          | earlier                                            |
      | wb-dispatch --task $TASK         | :                                                  |
      | wb-worktree handoff $JOB         | :                                                  |
      | wb-worktree undo $JOB            | wb-worktree handoff $JOB                           |
      | wb-worktree commit $JOB Done     | :                                                  |
      | wb-worktree merge $JOB           | git commit -qam Mine; wb-worktree commit $JOB Done |
      | wb-worktree restore $JOB         | wb-worktree archive $JOB                           |
      | wb-worktree discard $JOB confirm | :                                                  |

  Scenario Outline: A read-only state folder in <command>
    Given the user has run `<earlier>`
    Then the state folder can turn read-only at any step of `<command>`

    Examples:
      | command                  | earlier                  |
      | wb-dispatch --task $TASK | :                        |
      | wb-worktree handoff $JOB | :                        |
      | wb-worktree restore $JOB | wb-worktree archive $JOB |
