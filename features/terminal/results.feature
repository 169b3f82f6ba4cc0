Feature: A person gets a summary and the next command

  Background:
    Given a repository

  Scenario: A verified result
    Given the task:
      """
      {name: tidy, goal: g, command: echo new > src/app.txt, owned_paths: [src], acceptance: [grep new src/app.txt]}
      """
    And the user has run `wb-run --task $TASK`
    When at a terminal the user runs `wb-collect $JOB`
    Then the terminal shows only:
      """
      ✓ $ID verified · tidy · shell · …s
        changed    src/app.txt
        passed     grep new src/app.txt
        next       wb-worktree review $ID
                   wb-worktree handoff $ID
      """

  Scenario: A result that needs a person, and the refusal to deliver it
    Given an agent that runs `touch stray; report`
    And the task:
      """
      {goal: g, owned_paths: [src], acceptance: [echo 2 of 9 failed; exit 3]}
      """
    When the user runs `wb-run --task $TASK`
    When at a terminal the user runs `wb-collect $JOB; wb-worktree handoff $JOB`
    Then the exit code is 6
    And the terminal shows only:
      """
      ! $ID needs a person · custom · …s
        summary    done
        why        it changed files that it does not own (out_of_scope_writes)
                   a check failed (failing_tests)
        changed    stray
        not owned  stray
        failed     echo 2 of 9 failed; exit 3 (exit 3)
                   2 of 9 failed
        next       wb-logs $ID
                   wb-worktree review $ID
                   wb-run --resume $ID --message TEXT
      ✗ NEEDS_HUMAN: $JOB needs a person: out_of_scope_writes, failing_tests
        paths      stray
        hint       wb-worktree review $JOB
                   mend the cause …
                   …--accept out_of_scope_writes,failing_tests
      """

  Scenario: A batch ends with a count, and long lists are cut
    Given the task:
      """
      - {name: many, goal: g, command: touch $(seq 300)}
      - {name: broken, goal: g, command: echo no such tool >&2; exit 9}
      """
    When at a terminal the user runs `wb-run --task $TASK`
    Then the exit code is 1
    And the terminal shows "and 292 more"
    And the terminal shows "cause the executor exited with 9: no such tool"
    And the terminal shows "✗ 2 results · …1 failed…"

  Scenario: The best of rival attempts says why it won
    When at a terminal the user runs `echo '{goal: g, command: touch a}' | wb-run --task - --attempts 2 | wb-pick`
    Then the terminal shows "picked the smallest patch (… bytes) of the 2 ok attempts"

  Scenario: An error of any shape is shown, and keeps its exit code
    When at a terminal the user runs `echo '{"error": "BUSY", "paths": 7}' | wb-status`
    Then the exit code is 6
    And the terminal shows "error BUSY"

  Scenario: Scripts get JSON, and do not pay for the display
    Given the user has run `mkdir $SCRATCH/rich; echo 'raise SystemExit(99)' > $SCRATCH/rich/__init__.py`
    And the program "wb":
      """
      PYTHONPATH=$SCRATCH exec python $PROJECT/lib/launch.py "$@"
      """
    When at a terminal the user runs `wb jobs --json; echo '{goal: g, command: touch a}' | wb run --task - | grep -c protocol; wb jobs`
    Then the terminal shows "{"ok":true,"claims":[],"jobs":[]}"
    And the terminal shows "1"
    And the exit code is 99
