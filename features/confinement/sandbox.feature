Feature: With bubblewrap, a job cannot write where it does not belong

  Background:
    Given a system where `bwrap --dev-bind / / true` works
    And a repository

  Scenario: The source checkout, its settings, other worktrees and the records are read-only
    Given the user has run `wb-worktree create head`
    And the variable OTHER is "$WORKTREE"
    When a job owning "written" runs:
      """
      for path in $REPO/README.md $REPO/new $REPO/.git/config $REPO/.git/hooks/pre-commit $REPO/.git/index \
          $OTHER/README.md $WB_EXEC_HOME/config.yaml $WB_EXEC_HOME/jobs/$WB_JOB_ID/job.json; do
        (echo '#' >> $path) && echo $path
      done > written
      git config user.name Other && echo config >> written
      true
      """
    Then the job is ok
    And the record has:
      | confined | true |
    And "$WORKTREE/written" reads ""
    And the checkout is unchanged

  Scenario: Acceptance commands are confined too
    When the user runs `echo '{goal: g, command: touch new, acceptance: [touch $REPO/stray]}' | wb-run --task -`
    Then the job needs a person for "failing_tests"
    And "stray" does not exist

  Scenario: Home, temporary files and commits still work
    When a job owning "src" runs `set -e; touch $HOME/cache; mktemp; echo x >> src/app.txt; git commit -qam work`
    Then the job is ok
    And "$HOME/cache" exists
    And `git -C $WORKTREE log -1 --format=%s` prints "work"
