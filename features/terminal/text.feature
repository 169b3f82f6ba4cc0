Feature: What others wrote stays text

  Background:
    Given a repository

  Scenario: Control characters, bidi marks and markup in a task, its output, its files and its report
    Given an agent that runs:
      """
      printf 'said \033]0;title\007 \302\233 [red]x[/]\n'
      printf 'text\033[8m\r\342\200\256\n' > "$(printf 'a\033[2J\n\377[b]')"
      report '{"summary":"sum\u001b[1A\u202e [/bold] :smile:","changed_files":[],"tests":[]}'
      """
    And the task:
      """
      {"goal": "goal\u001b[2J\u2066 [link=x]", "acceptance": ["printf 'tail\\033c'; false # \u009b"]}
      """
    When the user runs `wb-run --task $TASK`
    And at a terminal 200 wide the user runs:
      """
      wb-collect $JOB; wb-status $JOB; wb-jobs; wb-logs $JOB; wb-worktree list; wb-worktree review $JOB
      wb-collect $JOB --json; wb-dispatch --task $TASK --dry-run; wb-run --task $'no\e[2Jfile'
      """
    Then the terminal was sent only text and colours
    And the terminal shows "summary sum\x1b[1A\u202e [/bold] :smile:"
    And the terminal shows "changed a\x1b[2J\n\xff[b]"
    And the terminal shows "a\x1b[2J\n\xff[b] · new file"
    And the terminal shows "+text\x1b[8m\r\u202e"
    And the terminal shows "said \x1b]0;title\x07 \u009b [red]x[/]"
    And the terminal shows "$ID goal\x1b[2J\u2066 [link=x] custom done …"

  Scenario: A log is readable lines: events in words, and other output as it was printed
    Given an agent that runs `echo '    indented'; echo careful >&2; report`
    And the task:
      """
      {goal: g, acceptance: [printf '\033\13332m3 passed\033\1330m\n']}
      """
    When the user runs `wb-run --task $TASK`
    And at a terminal the user runs `wb-logs $JOB`
    Then the terminal shows only:
      """
          indented
      finished: done
      stderr │ careful
      acceptance │ 3 passed
      """
