Feature: Handoff refuses a result that needs a person

  Background:
    Given a repository

  Scenario: A job that broke its scope is delivered in part, and the rest only when accepted
    Given a job owning "src" runs `echo edit >> src/app.txt; echo edit >> README.md`
    When the user runs `wb-worktree handoff $JOB`
    Then it is refused with NEEDS_HUMAN for "README.md"
    When the user runs `wb-worktree handoff $JOB --owned-only`
    Then the record has:
      | kept  | ["README.md"] |
      | state | active        |
    And the checkout's status is " M src/app.txt"
    When the user runs `wb-worktree handoff $JOB --accept out_of_scope_writes`
    Then the checkout's status is " M README.md,  M src/app.txt"
    And the worktree is archived

  Scenario: Every reason has to be accepted or mended
    Given a job owning "src" runs `echo edit >> src/app.txt; touch stray; exit 1`
    When the user runs `wb-worktree handoff $JOB --accept failed`
    Then it is refused with NEEDS_HUMAN for "stray"
    When in the worktree someone runs `rm stray`
    And the user runs `wb-worktree handoff $JOB --accept failed`
    Then the checkout's status is " M src/app.txt"

  Scenario: Scope is checked again on what is about to be delivered, staged or not
    Given a job owning "src" runs `echo edit >> src/app.txt`
    And in the worktree someone runs `touch stray; git add stray; rm stray`
    When the user runs `wb-worktree handoff $JOB`
    Then it is refused with NEEDS_HUMAN for "stray"

  Scenario: A secret and work in a nested repository stay behind, and keep the worktree
    Given a worktree where someone ran `touch new; echo KEY=1 > .env; git init -q inner; touch inner/work`
    When the user runs `wb-worktree handoff $JOB`
    Then it is refused with NEEDS_HUMAN for ".env, inner"
    When the user runs `wb-worktree handoff $JOB --accept sensitive_files,unrecorded_changes`
    Then the checkout's status is "?? new"
    And the worktree is active

  Scenario: --verify runs the acceptance commands on the combined result
    Given the task:
      """
      {goal: g, command: touch new, acceptance: [test -e new, test ! -e poison]}
      """
    And the user has run `wb-run --task $TASK; touch poison`
    When the user runs `wb-worktree handoff $JOB --verify`
    Then it exits 5 with VALIDATION_FAILED, naming "poison"
    And the checkout is unchanged
    When the user runs `rm poison; wb-worktree handoff $JOB --verify`
    Then the record has:
      | verified | true |
    And the checkout's status is "?? new"

  Scenario: A failed validation refuses until one passes
    Given the file "$WB_EXEC_HOME/config.yaml":
      """
      validate: [test ! -e poison]
      """
    And a worktree where someone ran `touch new poison`
    When the user runs `wb-worktree validate $JOB`
    Then the exit code is 5
    When the user runs `wb-worktree handoff $JOB`
    Then it is refused with NEEDS_HUMAN
    When the user runs `rm $WORKTREE/poison; wb-worktree validate $JOB | wb-worktree handoff`
    Then the checkout's status is "?? new"
