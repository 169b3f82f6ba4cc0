Feature: Installing and removing the bundle
  DSH runs no install script, so the Python dependencies arrive on first use, under one approval or one command.

  Background:
    Given a repository

  Scenario Outline: First use takes one approval, from <source>
    Given copies of the bundle in "$SCRATCH/a link" and in the git repository "$SCRATCH/remote"
    And the bundle is added to the headless profile from `<spelling>`
    And the user allows what DSH asks
    And headless DSH is running
    When the model calls wb_dispatch with `task: {goal: A note, command: echo hi >note.txt}`
    And the model calls wb_collect with `job_ids: ["$JOB"]`
    Then the job is ok
    And the user was asked 1 time, about "install wb's Python dependencies"

    Examples:
      | source    | spelling                     |
      | a link    | "$SCRATCH/a link"            |
      | a tarball | "$TARBALL"                   |
      | a git URL | "git+file://$SCRATCH/remote" |

  Scenario: Where nobody can be asked, one printed command does it
    Given the bundle is added to the headless profile from `"$TARBALL"`
    And headless DSH is running
    When the model calls subagent_worktree with `prompt: Write a note`
    Then it exits 6 with NOT_APPROVED, naming "lib/setup.sh"
    When the user runs the command that the hint ends with
    And the model starts to call subagent_worktree with `prompt: Write a note`
    Then the sub-agent has been told "Write a note"

  Scenario: An installation that fails says why, and is tried again
    Given the bundle is added to the headless profile from `"$TARBALL"`
    And the user has run `ln -s "$PIP_FIND_LINKS" "$SCRATCH/wheels.later"`
    And the variable PIP_FIND_LINKS is "$SCRATCH/wheels"
    And headless DSH is running with danger-full-access
    When the model calls wb_worktree with `verb: doctor`
    Then it exits 1 with SETUP_FAILED, naming "lib/setup.sh"
    When the user runs `mv "$SCRATCH/wheels.later" "$SCRATCH/wheels"`
    And the model calls wb_worktree with `verb: doctor`
    Then the exit code is 0

  Scenario: DSH lists the bundle, and removing it leaves results and archives
    Given the bundle is added to the headless profile from `"$TARBALL"`
    Then `dsh plugin --profile headless why wb-exec | grep wb-exec` succeeds
    And `dsh --profile headless --dump-config | grep -x "# == wb-exec"` succeeds
    When headless DSH is running with danger-full-access
    And the model calls wb_dispatch with `task: {goal: A note, command: echo hi >note.txt}`
    And the model calls wb_collect with `job_ids: ["$JOB"]`
    And the model calls wb_worktree with `{verb: archive, id: "$JOB"}`
    And the model ends its turn and DSH exits
    And the user has run `dsh plugin --profile headless remove wb-exec`
    Then `dsh --profile headless --dump-config | grep wb-exec` fails
    And `wb-collect "$JOB" | wb-worktree handoff` succeeds
    And "note.txt" reads "hi"
