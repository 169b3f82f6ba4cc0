Feature: Folders that cannot be read or written

  Background:
    Given a repository
    And permissions bind the user, even root

  Scenario: Work in a folder that cannot be read is not passed over
    When a job owning "src" runs `touch src/new.txt; echo x >> docs/guide.txt; chmod 0 docs`
    Then the job needs a person for "out_of_scope_writes, unrecorded_changes"

  Scenario: Read-only output and litter do not get in the way of acceptance
    Given the task:
      """
      goal: g
      command: mkdir build; touch new build/module; chmod -R a-w build
      acceptance: [mkdir cache closed; touch cache/file closed/file; chmod a-w cache; chmod 0 closed]
      """
    When the user runs `wb-run --task $TASK`
    Then the job is ok
    And "$WORKTREE/build/module" exists
    When the user runs `wb-worktree handoff $JOB`
    Then the record has:
      | delivered | ["new"] |
