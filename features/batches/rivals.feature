Feature: Rival attempts run under one claim, and wb-pick chooses

  Background:
    Given a repository
    And the task:
      """
      {goal: g, owned_paths: [src], acceptance: [grep right src/answer]}
      """

  Scenario: The smallest verified patch wins, and the losers are kept
    Given an agent that runs:
      """
      gate
      if mkdir $SCRATCH/1; then echo no; elif mkdir $SCRATCH/2; then echo right, at length; else echo right; fi > src/answer
      """
    And the user has run `wb-dispatch --task $TASK --attempts 3 > $SCRATCH/jobs`
    And 3 jobs have reached the gate
    Then `wb-lock check src` fails
    When the gate opens
    And the user runs `wb-collect --wait < $SCRATCH/jobs | wb-pick | wb-worktree handoff`
    Then the exit code is 0
    And "src/answer" reads "right"
    And `wb-worktree list --all | wc -l | xargs` prints "3"

  Scenario: --first takes the first verified attempt and cancels the rest
    Given an agent that runs `mkdir $SCRATCH/first || gate; echo right > src/answer`
    When the user runs `wb-dispatch --task $TASK --attempts 2 | wb-pick --first`
    Then the job is ok
    And no process is left
    And `wb-jobs | grep cancelled` succeeds

  Scenario: --first works after wb-collect too
    Given an agent that runs `mkdir $SCRATCH/first || gate; echo right > src/answer`
    When the user runs `wb-dispatch --task $TASK --attempts 2 | wb-collect --wait | wb-pick --first`
    Then the job is ok
    And no process is left

  Scenario: With no attempt that is ok, there is no winner
    Given an agent that runs `echo wrong > src/answer`
    When the user runs `wb-run --task $TASK --attempts 2 | wb-pick | wb-worktree handoff`
    Then it exits 5 with NO_WINNER
    And the checkout is unchanged

  Scenario: Several executors make one attempt each
    Given an agent that runs `echo right > src/answer`
    When the user runs `wb-dispatch --task $TASK --executor custom,claude | wb-collect --wait > $SCRATCH/results`
    Then `grep -c '"executor": *"claude"' $SCRATCH/results` prints "1"
    And `wb-pick < $SCRATCH/results` prints a record with:
      | executor | custom |
