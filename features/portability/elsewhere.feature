Feature: What only Linux has is never needed
  Elsewhere there is no subreaper, no /proc, no copy-on-write call and no bubblewrap. Here wb is told that it is on
  macOS, so it takes the same paths as there. `make check-versions` does this for several whole feature folders.

  Background:
    Given a repository
    And a system that is not Linux

  Scenario: The main job runs, unconfined, and is delivered
    Given the user has run `echo mine >> src/app.txt`
    When a job owning "src" runs `echo job >> src/app.txt`
    Then the job is ok
    And the record has:
      | confined | false |
    When the user runs `wb-worktree handoff $JOB`
    Then the lines of "src/app.txt" are "app mine job"
    And undoing brings back the checkout

  Scenario: Children that leave their session or their environment, and ignore SIGTERM, end with the job
    When a job owning "**" runs:
      """
      trap '' TERM
      perl -MPOSIX -e 'setsid; exec "gate"' > /dev/null 2>&1 &
      env -i GATES=$GATES PATH=$PATH gate > /dev/null 2>&1 &
      until [ "$(cat $GATES/work.reached | wc -l)" -eq 2 ]; do sleep 0.01; done
      touch new.txt
      """
    Then the job is ok
    And no process is left

  Scenario: A dead supervisor's job is stopped, and its work is saved
    Given a job owning "src" is held after `echo partial >> src/app.txt`
    When its supervisor is killed
    And the user runs `wb-collect $JOB`
    Then the job ends as failed
    And "$PATCH" contains "+partial"
    And no process is left
    And no claim is held

  Scenario: A checkout becomes a spare, unless a process is inside it
    Given the disk has room for spares
    And a worktree
    And the user starts `cd $WORKTREE; gate`
    And the job has reached the gate
    When the user runs `wb-worktree discard $JOB confirm; wb-worktree create | wb-worktree discard confirm`
    And the gate opens
    Then there is 1 spare
