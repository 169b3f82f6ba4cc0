@web
Feature: The Worktrees panel
  In a real browser, the user reads what a job did and decides what becomes of it.

  Background:
    Given a repository
    And the bundle is added to the web profile
    And web DSH is running

  Scenario: Read a diff, archive, restore, hand off and undo
    Given a job owning "src" runs `echo new >src/app.txt`
    When the user opens the panel
    Then the diff of "src/app.txt" removes "app" and adds "new"
    When the user presses "Archive"
    Then the panel shows "Restore brings it back"
    And "$WORKTREE" does not exist
    When the user presses "Restore, Hand off"
    Then the panel shows "Delivered 1 file"
    And "src/app.txt" reads "new"
    When the user presses "Undo handoff"
    Then the panel shows "Took back 1 file"
    And "src/app.txt" reads "app"

  Scenario: It starts empty, follows a job live, and says when DSH is gone
    When the user opens the panel
    Then the panel shows "No worktrees yet"
    When a job owning "src" is held after `echo new >src/app.txt; echo halfway there`
    Then the panel shows "halfway there"
    When the user presses "Cancel job"
    Then the panel shows "The job was cancelled"
    And the diff of "src/app.txt" removes "app" and adds "new"
    When DSH is killed
    Then the panel shows "DSH cannot be reached"

  Scenario: An action carries the token of the diff that was shown
    Given a job owning "src" runs `echo new >src/app.txt`
    When the user opens the panel
    Then the diff of "src/app.txt" removes "app" and adds "new"
    When the user runs `echo unseen >"$WORKTREE/src/app.txt"`
    And the user presses "Hand off"
    Then the panel shows "the worktree changed after you opened it"
    And "src/app.txt" reads "app"
    And the diff of "src/app.txt" removes "app" and adds "unseen"

  Scenario: Markup stays text, and a violation needs a decision
    Given the task:
      """
      goal: <img src=x onerror=alert(2)>
      command: echo '<script>alert(3)</script>' >'<img src=x onerror=alert(1)>'; echo é >'src/"é" b.txt'
      owned_paths: [src]
      acceptance: ["echo '<img src=x onerror=alert(4)>'; false"]
      """
    When the user runs `wb-run --task "$TASK"`
    And the user opens the panel
    Then the diff of "<img src=x onerror=alert(1)>" adds "<script>alert(3)</script>"
    And the diff of "src/"é" b.txt" adds "é"
    And the panel shows "Failed, exit 1"
    And the panel holds no image or script
    When the user presses "Hand off, Hand off files in scope, Accept and continue"
    Then the panel shows "Delivered 1 file"
    And "<img src=x onerror=alert(1)>" does not exist

  Scenario: By keyboard alone; discard asks first
    Given a job owning "src" runs `echo old >src/app.txt`
    And a job owning "docs" runs `echo new >docs/guide.txt`
    When the user opens the panel with the keyboard
    Then the diff of "docs/guide.txt" removes "guide" and adds "new"
    When the user hits ArrowDown
    Then the diff of "src/app.txt" removes "app" and adds "old"
    When the user tabs to "Discard…" and hits Enter
    Then the panel shows "Delete this worktree for good"
    When the user hits Escape
    Then `wb-worktree list | wc -l` prints "2"
    When the user tabs to "Discard…" and hits Enter
    And the user tabs to "Discard" and hits Enter
    Then sooner or later `test "$(wb-worktree list | jq -r .id)" = "$JOB"` succeeds
    When the user hits Escape
    Then the panel is closed and its button has the focus
