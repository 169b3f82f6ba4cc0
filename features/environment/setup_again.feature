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
      | checks.*.status | ["pass", "pass"] |

  Scenario: What setup writes the second time is not delivered, and does not hide the work from --verify
    Given the user has run `echo new > docs/made; git add docs; git commit -qm Made`
    And the user has run `wb-worktree handoff $JOB --verify`
    When the user runs `wb-run --resume $JOB --message more | wb-worktree handoff`
    Then the record has:
      | delivered | ["src/app.txt"] |

  Scenario: A file that setup derives from the work is not taken as checked, since it would not be delivered
    Given the user has run `echo new > docs/made; git add docs; git commit -qm Made`
    And the user has run `echo 'validate: [cksum src/app.txt | cmp - lock]' >> $WB_EXEC_HOME/config.yaml`
    When the user runs `wb-worktree handoff $JOB --verify`
    Then it exits 5 with VALIDATION_FAILED, naming "cksum"
    When the user runs `wb-worktree validate $JOB`
    Then the exit code is 5

  Scenario: A commit's hooks find the dependencies
    Given the user has run `echo 'test -f node_modules/x' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit`
    When the user runs `wb-worktree commit $JOB Work --with-inherited`
    Then the record has:
      | files | ["docs/made", "src/app.txt"] |

  Scenario: If the work has broken the setup, a follow-up still gets its turn
    Given the user has run `sed -i 's/lock]/lock; ! grep job src\/app.txt]/' $WB_EXEC_HOME/config.yaml`
    When the user runs `wb-run --resume $JOB --message more`
    Then the lines of "$WORKTREE/src/app.txt" are "app job job"
    And the record has:
      | result.warnings.0 | contains setup command |
