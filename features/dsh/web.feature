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
    When the user opens the panel
    Then the panel shows "The app is new"
    And the panel is light
    When the system turns dark
    Then the panel is dark
