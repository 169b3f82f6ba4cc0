Feature: Waiting shows progress, and never garbles the output

  Background:
    Given a repository
    And the task:
      """
      {goal: g, command: echo compiling; gate; touch new.txt}
      """

  Scenario: Alone on the terminal, one line is redrawn and then gives way to the result
    When at a terminal the user starts `wb-run --task $TASK`
    Then the terminal shows "… running · …s · compiling"
    When the gate opens
    And the prompt comes back
    Then the terminal shows only:
      """
      ✓ … done, not verified · shell · …s
        changed    new.txt
        next       wb-worktree review …
                   wb-worktree handoff …
      """

  Scenario: In a pipe, progress is whole lines, so the next program's output stays intact
    When at a terminal the user starts `wb-dispatch --task $TASK | wb-collect --wait | NO_COLOR=1 wb-worktree handoff`
    Then the terminal shows "… running · …s · compiling"
    When the gate opens
    And the prompt comes back
    Then the terminal shows "✓ … delivered 1 file · to $REPO"
    And the terminal was sent only text

  Scenario: A batch is counted
    Given the task:
      """
      - {goal: g, command: touch a}
      - {name: slow, goal: g, command: echo linking; gate}
      - {goal: g, command: touch c}
      """
    When at a terminal the user starts `wb-run --task $TASK --max-parallel 1`
    Then the terminal shows "1/3 ended · 1 running · 1 queued · …s · slow: linking"
    When the user presses Ctrl-C
    Then the exit code is 1
    And the terminal shows "✗ 3 results · 2 cancelled · 1 done, not verified"
    And the terminal does not show "…^C…"
    And the terminal was sent only text, colours and redrawing

  Scenario: Ctrl-C ends a wait quietly, and the job goes on
    Given the user has run `wb-dispatch --task $TASK`
    When at a terminal the user starts `wb-collect --wait $JOB`
    Then the terminal shows "$ID running · …"
    When the user presses Ctrl-C
    Then the exit code is 130
    And the terminal does not show "…"
    And `wb-status $JOB` prints a record with:
      | status | running |
