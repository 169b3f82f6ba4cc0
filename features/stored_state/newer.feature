Feature: A record from a newer wb is refused, and left alone

  Background:
    Given the state and the repository that format 1 left

  Scenario: Every tool that is given its id refuses
    Given a newer wb has written every record
    Then each of these exits 1 with STATE_TOO_NEW:
      """
      wb-status $FINISHED
      wb-collect $FINISHED
      wb-logs $FINISHED
      wb-cancel $FINISHED
      wb-dispatch --resume $FINISHED --message more
      wb-worktree review $FINISHED
      wb-worktree validate $FINISHED
      wb-worktree handoff $FINISHED
      wb-worktree undo $DELIVERED
      wb-worktree commit $KEPT Done
      wb-worktree branch $KEPT topic
      wb-worktree merge $KEPT
      wb-worktree push $KEPT
      wb-worktree release $KEPT
      wb-worktree archive $KEPT
      wb-worktree restore $ARCHIVED
      wb-worktree discard $ARCHIVED confirm
      """
    And all that it wrote is left alone

  Scenario: The tools that go through all records name it and pass on
    Given the user has run `rm $WB_EXEC_HOME/config.yaml; wb-worktree warm`
    And a newer wb has written every record
    When the user runs `wb-worktree gc --older-than 0; wb-worktree recover; wb-worktree doctor; wb-jobs`
    Then the records have:
      | 0.removed          | []                  |
      | 1.recovered        | []                  |
      | 1.manual.*.hint    | contains upgrade wb |
      | 1.manual.*.hint    | lacks discard       |
      | 2.ok               | false               |
      | 3.jobs.0.problem   | contains format 1000 |
    And all that it wrote is left alone

  Scenario: Its claim keeps the paths, even when its supervisor has died
    Given a job owning "src" is held
    When its supervisor is killed
    And the gate opens
    Given a newer wb has written every record
    Then each of these exits 1 with STATE_TOO_NEW:
      """
      wb-lock check src
      wb-dispatch --task $TASK
      """
    And `wb-worktree recover` fails
    And all that it wrote is left alone
