Feature: A job can be stopped, and leaves no process behind

  Background:
    Given a repository
    And the program "stubborn":
      """
      #!/usr/bin/env perl
      # Starts a daemon in a new session that ignores SIGTERM.
      use POSIX;
      $SIG{TERM} = $SIG{HUP} = "IGNORE";
      pipe(my $ready, my $started);
      if (fork) { close $started; <$ready>; exit }
      setsid;
      close $started;
      sleep 600;
      """

  Scenario: Cancelling stops every descendant and keeps the partial work
    Given a job owning "src" is held after `echo partial >> src/app.txt; stubborn`
    When the user runs `wb-cancel $JOB | wb-collect --wait`
    Then the job ends as cancelled
    And "$PATCH" contains "+partial"
    And no process is left
    And no claim is held

  Scenario: What an executor leaves running is stopped
    When a job owning "src" runs `stubborn; sleep 600 & touch src/new.txt`
    Then the job is ok
    And no process is left

  Scenario: On Linux, so is a daemon that clears its environment
    Given a system where `test $(uname) = Linux` works
    When a job owning "src" with "--sandbox off" runs `env -i PATH=$PATH stubborn; touch src/new.txt`
    Then the job is ok
    And no process is left

  Scenario: Cancelling a finished job changes nothing
    Given a job owning "src" runs `touch src/new.txt`
    When the user runs `wb-cancel $JOB >/dev/null; wb-collect $JOB`
    Then the job is ok

  Scenario Outline: <signal> to wb-run cancels its job
    Given the task:
      """
      {goal: Wait, command: gate, owned_paths: [src]}
      """
    When the user starts `wb-run --task $TASK`
    And the job has reached the gate
    And the user sends it <signal>
    And that command ends
    Then no process is left
    And `wb-jobs` prints a record with:
      | jobs.*.status | ["cancelled"] |

    Examples:
      | signal  |
      | SIGINT  |
      | SIGTERM |

  Scenario: A job can be cancelled during its acceptance commands
    Given the task:
      """
      {goal: g, command: touch new.txt, acceptance: [touch litter; gate]}
      """
    And the user has run `wb-dispatch --task $TASK`
    And the job has reached the gate
    When the user runs `wb-cancel $JOB | wb-collect --wait`
    Then the job ends as cancelled
    And the changed files are "new.txt"
    And no process is left
