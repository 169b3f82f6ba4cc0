Feature: Setup runs again in a worktree that comes back from an archive, and costs no work

  Background:
    Given a repository
    And the user has run `echo node_modules/ >> .gitignore; cksum src/app.txt > lock; git add .; git commit -qm Lock`
    And the file "$WB_EXEC_HOME/config.yaml":
      """
      setup: [mkdir -p node_modules build; touch node_modules/x; echo new | tee docs/made build/out; cksum src/app.txt > lock]
      """
    And the task:
      """
      goal: g
      command: grep -q job src/app.txt || echo work | tee -a docs/made build/out; echo job >> src/app.txt
      owned_paths: [src, docs]
      acceptance: [test -f node_modules/x, grep work docs/made]
      """
    And the user has run `wb-run --task $TASK | wb-worktree archive`

  Scenario: A follow-up finds its dependencies, and its earlier edits to what setup writes
    When the user runs `wb-run --resume $JOB --message more`
    Then the job is ok
    And the changed files are "docs/made, src/app.txt"
    And the lines of "$WORKTREE/build/out" are "new work"

  Scenario: Validation finds them too, also after a restore
    When the user runs `wb-worktree restore $JOB | wb-worktree validate`
    Then the record has:
      | verified | true |

  Scenario: What setup writes the second time is not delivered, and does not hide the work from --verify
    Given the user has run `echo new > docs/made; git add docs; git commit -qm Made`
    And the user has run `wb-worktree handoff $JOB --verify`
    When the user runs `wb-run --resume $JOB --message more | wb-worktree handoff`
    Then the record has:
      | delivered | ["src/app.txt"] |
