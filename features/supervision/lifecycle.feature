Feature: A job runs in the background and can be watched

  Background:
    Given a repository

  Scenario: From dispatch to result
    Given a job owning "src" is held after `echo x >> src/app.txt; echo halfway`
    Then `wb-status $JOB` prints a record with:
      | job_id | $JOB    |
      | status | running |
    And `wb-jobs` prints a record with:
      | claims.*.job_id | ["$JOB"]    |
      | jobs.*.status   | ["running"] |
    And there is a ref "refs/heads/wb-exec/*"
    When the user runs `wb-collect $JOB`
    Then the exit code is 7
    When the user runs `wb-collect $JOB --wait --wait-timeout 0.1`
    Then the exit code is 7
    When the gate opens
    And the user runs `wb-collect --wait $JOB`
    Then the job is ok
    And `cd $JOB_DIR && ls job.json stdout.jsonl stderr.log change.patch result.json exit.json` succeeds
    And `wb-logs $JOB | grep halfway` succeeds
    And no process is left

  Scenario: The status stays short whatever the executor prints
    Given a job owning "src" is held after `python -c 'print("\x01語" * 5000)'`
    Then sooner or later `wb-status $JOB | grep 語` succeeds
    And `test $(wb-status $JOB | wc -c) -lt 400` succeeds

  Scenario: Following the logs ends with the job
    Given a job owning "src" is held after `echo first; trap 'echo last' EXIT`
    When the user starts `wb-logs --follow $JOB`
    And the gate opens
    And that command ends
    Then stdout contains "first"
    And stdout contains "last"

  Scenario: The supervisor holds none of the caller's streams
    Given the task:
      """
      {goal: Wait, command: gate}
      """
    When the user runs `wb-dispatch --task $TASK 2>&1 7>&1 | cat`
    Then the exit code is 0
    And the job has reached the gate

  Scenario: The state folder is private and holds no environment value
    Given the variable API_TOKEN is "hunter2-0451"
    When a job owning "src" runs `test -n "$API_TOKEN" && touch src/new.txt`
    Then the job is ok
    And `grep -r hunter2-0451 $WB_EXEC_HOME` fails
    And `ls -ld $WB_EXEC_HOME | cut -c1-10` prints "drwx------"

  Scenario: In a state folder that others can read, prompts and checkouts are still private
    Given the user has run `mkdir -p $WB_EXEC_HOME/jobs; chmod -R 755 $WB_EXEC_HOME`
    When a job owning "src" runs `touch src/new.txt`
    Then `ls -ld $JOB_DIR $WORKTREE/.. | cut -c1-10 | uniq` prints "drwx------"
