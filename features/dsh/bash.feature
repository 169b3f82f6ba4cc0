Feature: The skill, and wb through DSH's bash tool
  Bash can dispatch only with full access. In the sandbox a supervisor would die with the call, so dispatch refuses.

  Background:
    Given a repository
    And the bundle is added to the headless profile
    And the task:
      """
      {goal: The app is new, command: gate && echo new >src/app.txt, owned_paths: [src], acceptance: [grep new src/app.txt]}
      """

  Scenario: With full access the model follows the skill through to a handoff
    Given headless DSH is running with danger-full-access
    Then the model has been told "Delegate a bounded coding task"
    When the model calls skill with `name: wb-exec`
    Then stdout contains "Never accept a violation"
    And stdout lacks "name: wb-exec"
    When the model runs `"$SKILL_DIR/../../bin/wb-dispatch" --task "$TASK"` in bash
    And the gate opens
    And the model runs `"$SKILL_DIR/../../bin/wb-collect" --wait $JOB` in bash
    Then the job is ok
    When the model runs `"$SKILL_DIR/../../bin/wb-worktree" review $JOB` in bash
    And the model runs `"$SKILL_DIR/../../bin/wb-worktree" handoff $JOB --token $TOKEN` in bash
    Then "src/app.txt" reads "new"

  Scenario Outline: In the sandbox, dispatch names the way out when the state folder is <kind>
    Given the variable WB_EXEC_HOME is "<folder>"
    And headless DSH is running
    When the model runs `"$BUNDLE/bin/wb-dispatch" --task "$TASK"` in bash
    Then it exits 1 with SANDBOXED, naming "wb_dispatch"
    And "<folder>/jobs" does not exist

    Examples:
      | kind      | folder            |
      | read-only | $HOME/.wb-exec    |
      | writable  | $REPO/build/state |
