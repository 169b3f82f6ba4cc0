Feature: Lists are tables that fit the window

  Background:
    Given a repository

  Scenario: Empty lists say so
    When at a terminal the user runs `wb-jobs; wb-worktree; wb-lock`
    Then the terminal shows only:
      """
      No jobs. Start one with wb-run --task FILE
      No worktrees.
      No claims.
      """

  Scenario: Long and wide text is cut, and a wider window shows more
    Given the task:
      """
      goal: 把登录限制为每分钟五次 and go on about it for a good deal longer than any narrow terminal has room for
      command: echo new > src/app.txt
      owned_paths: [docs]
      """
    When the user runs `wb-run --task $TASK`
    And at a terminal 80 wide the user runs `wb-jobs; wb-worktree list`
    Then every line fits the terminal
    And the terminal shows only:
      """
      ID   TASK     STATUS  TIME  VERDICT OR ACTIVITY
      $ID  把登录…  done    …s    out of scope
      ID   STATE    WORK            GOAL
      $ID  active   needs a person  把登录…
      """
    When at a terminal 200 wide the user runs `wb-jobs; wb-worktree list`
    Then every line fits the terminal
    And the terminal shows "$ID 把登录… has room for shell done …s out of scope"
    And the terminal shows "$ID active needs a person head managed wb-exec/$ID 把登录…"

  Scenario: The watch redraws one table, and Ctrl-C leaves it on a sound terminal
    Given a job owning "src" is held after `echo compiling; touch src/new`
    When at a terminal the user starts `wb-jobs --watch`
    Then the terminal shows "$ID The work is done running …s compiling"
    And the terminal shows "$ID job …s src"
    When the gate opens
    Then the terminal shows "$ID The work is done done …s ok"
    When the user presses Ctrl-C
    Then the exit code is 130
    And the terminal does not show "…running…"
    And the terminal does not show "…Ctrl-C…"
    And the terminal was sent only text, colours and redrawing

  Scenario: A watch ends with the pipe that it writes to, even when nothing changes
    Then `{ wb-jobs --watch | head -1; } 2>&1` prints "{"ok":true,"claims":[],"jobs":[]}"

  Scenario: Damage is listed with its remedy
    Given the user has run `wb-worktree create`
    And the user has run `rm -r $WORKTREE`
    When at a terminal the user runs `wb-worktree list; wb-worktree doctor; wb-worktree recover`
    Then the terminal shows "$ID damaged"
    And the terminal shows "next wb-worktree recover"
    And the terminal shows "✗ 1 problem · 1 worktree…"
    And the terminal shows "✓ mended 1 thing"
