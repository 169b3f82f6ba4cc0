Feature: Jobs wait their turn, first come first served

  Background:
    Given a repository

  Scenario: A wide job is not starved by a later narrow one
    Given a job owning "src" is held
    When a job owning "**" with "--wait-lock" is dispatched to run `echo wide >> $SCRATCH/order`
    And a job owning "docs" with "--wait-lock" is dispatched to run `echo narrow >> $SCRATCH/order`
    Then the record has:
      | status | queued |
    When the gate opens
    And the user runs `wb-collect --wait $JOB`
    Then `xargs < $SCRATCH/order` prints "wide narrow"

  Scenario: A queued job has no checkout and can be cancelled
    Given a job owning "src" is held
    When a job owning "src" with "--wait-lock" is dispatched to run `touch $SCRATCH/ran`
    Then "$WB_EXEC_HOME/checkouts/$JOB" does not exist
    When the user runs `wb-cancel $JOB | wb-collect --wait`
    Then the job ends as cancelled
    When the gate opens
    Then no process is left
    And "$SCRATCH/ran" does not exist

  Scenario: --max-parallel caps the running jobs, and waiting ones cost no process each
    When the user runs:
      """
      for n in $(seq 40); do echo "- {goal: g, command: gate, owned_paths: [f$n]}"; done |
        wb-dispatch --task - --max-parallel 2 > $SCRATCH/jobs
      """
    And 2 jobs have reached the gate
    Then `wb-status < $SCRATCH/jobs | grep -c queued` prints "38"
    And fewer than 15 processes are running
    When the user runs `wb-cancel < $SCRATCH/jobs | wb-collect --wait`
    Then `wb-status < $SCRATCH/jobs | grep -c cancelled` prints "40"
    And no process is left

  Scenario: The cap counts jobs from other dispatches
    Given a job owning "src" is held
    When a job owning "docs" with "--max-parallel 1" is dispatched to run `touch docs/new.txt`
    Then `wb-status $JOB` prints a record with:
      | status | queued |
    When the gate opens
    And the user runs `wb-collect --wait $JOB`
    Then the job is ok

  Scenario: A job queued behind a killed supervisor starts by itself
    Given a job owning "src" is held
    And its id is kept as HOLDER
    When a job owning "src" with "--wait-lock" is dispatched to run `gate next`
    And the variable JOB is "$HOLDER"
    And its supervisor is killed
    Then the job has reached the gate "next"

  Scenario: Killing one worker of a batch strands no other job
    Given the task:
      """
      - {name: victim, goal: g, command: gate, owned_paths: [a]}
      - {name: second, goal: g, command: touch a, owned_paths: [a]}
      - {name: third, goal: g, command: touch b, owned_paths: [b]}
      """
    And the user has run `wb-dispatch --task $TASK --max-parallel 1 > $SCRATCH/jobs; head -1 $SCRATCH/jobs`
    And the job has reached the gate
    When its supervisor is killed
    And the user runs `wb-collect --wait < $SCRATCH/jobs`
    Then the records have:
      | *.status | ["failed", "done", "done"] |
    And no claim is held

  Scenario: Results are printed as they are ready
    Given the task:
      """
      - {name: slow, goal: g, command: gate; touch a}
      - {name: quick, goal: g, command: touch b}
      """
    When the user starts `wb-dispatch --task $TASK | wb-collect --wait > $SCRATCH/results`
    Then sooner or later `grep quick $SCRATCH/results` succeeds
    When the gate opens
    And that command ends
    Then the exit code is 0

  Scenario: A job that has waited for a claim starts from what the holder left, not from its half-written files
    Given the user starts `wb-lock run src -- sh -c 'echo half > src/app.txt; gate; echo whole > src/app.txt'`
    And the job has reached the gate
    When a job owning "src" with "--wait-lock" is dispatched to run `cp src/app.txt src/copy`
    And the gate opens
    And the user runs `wb-collect --wait $JOB | wb-worktree handoff`
    Then "src/copy" reads "whole"
