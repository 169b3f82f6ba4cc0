@web
Feature: The bundle in DSH's web app

  Background:
    Given a repository

  Scenario: The panel's routes answer only the signed-in page
    Given the bundle is added to the web profile
    And web DSH is running
    And a job owning "src" runs `echo new >src/app.txt`
    Then a handoff request without the cookie gets 401
    And a handoff request from another origin gets 403
    And "src/app.txt" reads "app"
    And a handoff request from the page gets 200
    And "src/app.txt" reads "new"

  Scenario: On first use the panel offers the installation
    Given the bundle is added to the web profile from `"$TARBALL"`
    And web DSH is running
    When the user opens the panel
    And the user presses "Install"
    Then the panel shows "No worktrees yet"

  Scenario: A sub-agent from the chat, approved there and reviewed in the panel, in both themes
    Given the bundle is added to the web profile
    And web DSH is running
    When the user says "Renew the app" in the chat
    And the model starts to call subagent_worktree with:
      """
      {prompt: Renew the app, owned_paths: [src], acceptance: [grep new src/app.txt]}
      """
    And the user allows "grep new src/app.txt" in the chat
    And the sub-agent runs `echo new >src/app.txt` in bash
    And the sub-agent reports "The app is new"
    And the model's call returns
    Then the job is ok
    When the model ends its turn
    And the user says "/worktree list" in the chat
    Then the chat shows "1 worktree"
    When the user opens the panel
    Then the panel shows "The app is new"
    And the panel is light
    When the system turns dark
    Then the panel is dark

  Scenario: Checks on earlier files are marked as such; validate, commit and merge from the panel
    Given the bundle is added to the web profile
    And web DSH is running
    And the task:
      """
      {goal: Renew, command: echo new >src/app.txt, owned_paths: [src], acceptance: [cat src/app.txt]}
      """
    And the user has run `wb-run --task "$TASK"`
    And the user has run `echo newer >"$WORKTREE/src/app.txt"`
    When the user opens the panel
    Then the panel shows "has changed since these checks ran"
    When the user presses "Validate"
    Then the panel shows "All checks passed"
    When the user presses "Commit…"
    And the user types "Renew the app" and hits Enter
    And the user presses "Merge"
    Then the panel shows "Merged into your branch"
    And `git log -1 --format=%s main^2` prints "Renew the app"
    And "src/app.txt" reads "newer"

  Scenario: Stopping the turn cancels a sub-agent in the foreground
    Given the bundle is added to the web profile
    And web DSH is running
    When the user says "Add a note" in the chat
    And the model starts to call subagent_worktree with `prompt: Add a note`
    And the sub-agent runs `touch note.txt` in bash
    And the user stops the model's turn
    And the user runs `wb-worktree list | wb-collect --wait`
    Then the job ends as cancelled
    And the changed files are "note.txt"
