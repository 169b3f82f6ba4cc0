Feature: State that an earlier wb wrote still opens
  The fixture holds a finished job, a kept worktree, an archive and a delivered job, in a checkout with uncommitted work.

  Background:
    Given the state and the repository that format 1 left

  Scenario: Nothing is taken for damage or for garbage
    When the user runs `wb-worktree recover; wb-worktree gc --older-than 0; wb-worktree list`
    Then the records have:
      | 0.recovered | []             |
      | 0.manual    | []             |
      | 1.removed   | ["$DELIVERED"] |
      | 2.id        | "$FINISHED"    |
      | 3.lifetime  | permanent      |
      | 4.state     | archived       |

  Scenario: A finished job is collected, validated and delivered
    When the user runs `wb-collect $FINISHED`
    Then the job is ok
    And the changed files are "src/app.txt"
    When the user runs `wb-collect $FINISHED | wb-worktree validate | wb-worktree handoff`
    Then the checkout's status is " M README.md,  M src/app.txt, ?? delivered.txt"

  Scenario: A kept worktree is reviewed and delivered, without the edit that it inherited
    When the user runs `wb-worktree review $KEPT`
    Then the record has:
      | changed_files | ["kept.txt"]       |
      | patch         | contains +unstaged |
    When the user runs `wb-worktree handoff $KEPT`
    Then the checkout's status is " M README.md, AM kept.txt, ?? delivered.txt"

  Scenario: An archive is restored and delivered
    Given git has pruned all that it can
    When the user runs `wb-worktree restore $ARCHIVED`
    Then the worktree's status is " M README.md,  D src/auth/login.txt"
    And "$WORKTREE/run.log" reads "output"
    And `git -C $WORKTREE log -1 --format=%s` prints "Guide"
    When the user runs `wb-worktree handoff $ARCHIVED`
    Then the checkout's status is " M README.md, M  docs/guide.txt,  D src/auth/login.txt, ?? delivered.txt"

  Scenario: A handoff is taken back
    When the user runs `wb-worktree undo $DELIVERED`
    Then the checkout's status is " M README.md"

  Scenario: A job takes another turn
    When the user runs `wb-run --resume $FINISHED --message again`
    Then the job is ok
    And the lines of "$WORKTREE/src/app.txt" are "app job job"
