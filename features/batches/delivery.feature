Feature: Tasks that build on each other are delivered together

  Background:
    Given a repository
    And a committed file "count" with the lines 1 to 9

  Scenario Outline: A chain lands in a file that <who> has staged
    Given the user has run `<first>`
    And the task:
      """
      - {goal: g, command: sed -i s/3/a/ count; <then>, owned_paths: count}
      - {goal: g, command: sed -i s/6/b/ count, owned_paths: count}
      - {goal: g, command: sed -i s/9/c/ count, owned_paths: count}
      """
    When the user runs `wb-run --task $TASK | wb-worktree handoff`
    Then the exit code is 0
    And the lines of "count" are "<top> 2 a 4 5 b 7 8 c"

    Examples:
      | who            | first                                 | then          | top  |
      | the user       | sed -i s/1/mine/ count; git add count | ls            | mine |
      | its first task | :                                     | git add count | 1    |

  Scenario: The earlier work counts where it is, whatever the records say
    Given the task:
      """
      - {name: a, goal: g, command: sed -i s/9/a/ count, owned_paths: count}
      - {goal: g, command: touch b, after: a}
      """
    And the user has run `git branch release; wb-run --task $TASK > $SCRATCH/results; cat $SCRATCH/results`
    And the user has run `head -1 $SCRATCH/results | wb-worktree handoff > /dev/null; git commit -qam A; git switch -q release`
    When the user runs `wb-worktree handoff $JOB`
    Then it is refused with OUT_OF_ORDER
    When the user runs `git cherry-pick main > /dev/null; sed -i s/1/mine/ count; head -1 $SCRATCH/results | wb-worktree discard confirm > /dev/null`
    And the user runs `wb-worktree handoff $JOB`
    Then the checkout's status is " M count, ?? b"

  Scenario: A branch is not pushed without the work that it builds on
    Given a remote
    And the task:
      """
      - {name: a, goal: g, command: touch a}
      - {goal: g, command: touch b, after: a}
      """
    And the user has run `wb-run --task $TASK | tail -1 | wb-worktree commit B`
    When the user runs `wb-worktree push $JOB`
    Then it is refused with OUT_OF_ORDER
    When the user runs `wb-worktree commit $JOB A --with-inherited | wb-worktree push`
    Then `git -C ../remote.git log --all --format= --name-only | grep -x '[ab]' | sort | xargs` prints "a b"

  Scenario: A task that is still queued starts from its forerunner's follow-up
    Given the task:
      """
      - {name: a, goal: g, command: echo turn >> a, owned_paths: a, acceptance: test $(wc -l < a) = 2}
      - {name: slow, goal: g, command: gate; touch slow}
      - {name: last, goal: g, command: cp a copy, after: [a, slow]}
      """
    And the user has run `wb-dispatch --task $TASK > $SCRATCH/jobs`
    And the user has run `head -1 $SCRATCH/jobs | wb-collect --wait || true`
    And the user has run `wb-run --resume $JOB --message again`
    When the gate opens
    And the user runs `wb-collect --wait < $SCRATCH/jobs | wb-worktree handoff`
    Then the lines of "copy" are "turn turn"

  Scenario: A rival that took another turn is still a rival
    Given a job owning "" with "--attempts 2" runs `echo turn >> $WB_JOB_ID`
    And the user has run `wb-run --resume $JOB --message again`
    And its id is kept as RESUMED
    When the user runs `ls $WB_EXEC_HOME/jobs | wb-pick`
    Then the record has:
      | picked.losers | ["$RESUMED"] |
