Feature: The plugin's tools
  They run outside DSH's sandbox, so they ask first unless the session has full access.

  Background:
    Given a repository
    And the bundle is added to the headless profile
    And an agent that runs `grep -q "Once more" && echo more >>src/app.txt || echo "$DEEPSEEK_API_KEY" >src/app.txt; report`

  Scenario: With approval, a job goes from dispatch to handoff, and its executor has the API key
    Given the user allows what DSH asks
    And headless DSH is running
    When the model calls wb_dispatch with `task: {goal: A new app, owned_paths: [src], acceptance: [test -s src/app.txt]}`
    And the model calls wb_collect with `job_ids: ["$JOB"]`
    Then the job is ok
    And the user was asked 1 time, about "test -s src/app.txt"
    When the model calls wb_dispatch with `{resume: "$JOB", message: --Once more}`
    And the model calls wb_collect with `job_ids: ["$JOB"]`
    And the model calls wb_worktree with `{verb: review, id: "$JOB"}`
    And the model calls wb_worktree with `{verb: handoff, id: "$JOB", token: "$TOKEN"}`
    Then the user was asked 3 times, about "handoff"
    And "src/app.txt" reads:
      """
      dummy
      more
      """

  Scenario: Without approval nothing runs
    Given a job owning "src" runs `echo new >src/app.txt`
    And headless DSH is running
    When the model calls wb_worktree with `{verb: handoff, id: "$JOB"}`
    Then it exits 6 with NOT_APPROVED, naming "DSH_PERMISSION_MODE"
    When the user rejects what DSH asks
    And the model calls wb_dispatch with `task: {goal: A note, command: touch note.txt}`
    Then it exits 6 with NOT_APPROVED, naming "rejected"
    When the model calls wb_cancel with `job_ids: ["$JOB"]`
    Then it exits 6 with NOT_APPROVED
    When the model calls subagent_worktree with `{prompt: A note, acceptance: [touch $SCRATCH/ran]}`
    Then it exits 6 with NOT_APPROVED
    When the user runs `echo 'setup: [make deps]' >"$WB_EXEC_HOME/config.yaml"`
    And the model calls subagent_worktree with `prompt: A note`
    Then it exits 6 with NOT_APPROVED
    And the user was asked 5 times, about "make deps"
    And "src/app.txt" reads "app"
    And `wb-jobs` prints a record with:
      | jobs.# | 1 |

  Scenario: With full access nobody is asked, and a job outlives DSH
    Given headless DSH is running with danger-full-access
    When the model calls wb_dispatch with `tasks: [{goal: One, command: gate}]`
    And the model calls wb_collect with `{job_ids: ["$JOB"], wait: false}`
    Then the exit code is 7
    When the model calls wb_cancel with `job_ids: ["$JOB"]`
    And the model calls wb_collect with `job_ids: ["$JOB"]`
    Then the job ends as cancelled
    When the model calls wb_dispatch with `task: {goal: Two, command: gate late && touch note.txt}`
    And the model ends its turn and DSH exits
    And the gate "late" opens
    And the user runs `wb-collect --wait "$JOB"`
    Then the job is ok
    And the user was asked 0 times

  Scenario: Bad arguments are refused
    Given headless DSH is running with danger-full-access
    When the model calls wb_dispatch with `{}`
    Then it exits 2 with USAGE, naming "exactly one of"
    When the model calls wb_dispatch with `task: {goal: A note, owned_path: [src]}`
    Then it exits 2 with INVALID_TASK, naming "owned_paths"
    When the model calls wb_dispatch with `{task: {goal: A note}, sandbox: "off"}`
    Then it exits 2 with USAGE, naming "sandbox is not one of"
    When the model calls wb_collect with `job_ids: [--help]`
    Then it exits 2 with USAGE, naming "job_ids[0]"
    When the model calls wb_worktree with `verb: trust`
    Then it exits 2 with USAGE, naming "verb must be one of"
    When the model calls wb_worktree with `{verb: commit, id: abc}`
    Then it exits 2 with USAGE, naming "commit needs message"
    When the model calls subagent_worktree with `{prompt: A note, run_in_background: "yes"}`
    Then it exits 2 with USAGE, naming "boolean"
    When the model calls subagent_worktree with `{prompt: Again, resume: abc}`
    Then it exits 2 with USAGE, naming "resume takes"
    And no job was started
