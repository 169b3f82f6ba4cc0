Feature: Without a worktree a job runs in place, and is judged all the same

  Scenario: Outside git
    Given a folder outside git
    And the user has run `cp -R . $SCRATCH/start`
    When a job owning "src" runs `echo edit >> src/app.txt; rm README.md`
    Then the job needs a person for "out_of_scope_writes"
    And the record has:
      | isolated          | false         |
      | result.violations | ["README.md"] |
    And ".git" does not exist
    And `cd $SCRATCH/start && git apply $PATCH && diff -r . $REPO` succeeds

  Scenario: With --worktree off, earlier uncommitted work is not the job's
    Given a repository
    And the user has run `echo mine >> README.md; git add README.md; echo mine > notes.txt`
    When a job owning "src" with "--worktree off" runs `echo edit > src/app.txt`
    Then the job is ok
    And the changed files are "src/app.txt"
    And `git status --porcelain` prints:
      """
      M  README.md
       M src/app.txt
      ?? notes.txt
      """

  Scenario: What the user saves during the acceptance commands is not taken for litter
    Given a repository
    And the task:
      """
      {goal: g, command: touch src/new.txt, owned_paths: [src], acceptance: [gate]}
      """
    And the user has run `wb-dispatch --task $TASK --worktree off`
    And the job has reached the gate
    And the user has run `echo mine > README.md; echo mine > notes.txt`
    When the gate opens
    And the user runs `wb-collect --wait $JOB`
    Then "README.md" reads "mine"
    And "notes.txt" reads "mine"

  Scenario: Ignored files cannot be set aside in place, so work that wrote some is not verified
    Given a repository
    When the user runs `echo '{goal: g, command: touch a b.log, acceptance: [ls b.log]}' | wb-run --task - --worktree off`
    Then the record has:
      | result.verified          | false          |
      | result.unverified_reason | contains b.log |

  Scenario Outline: A follow-up <where> answers for its own writes, and not for what others did between its turns
    Given <setting>
    And a job owning "src" with "--worktree off" runs `grep -q job src/app.txt && echo stray >> README.md; echo job >> src/app.txt`
    And its id is kept as FIRST
    And a job owning "README.md" with "--worktree off" runs `echo other >> README.md`
    And the user has run `echo mine >> docs/guide.txt; echo mine > .env`
    When the user runs `wb-run --resume $FIRST --message more`
    Then the changed files are "README.md, src/app.txt"
    And the violations are "README.md"
    And `grep '^+[a-z]' $PATCH | xargs` prints "+stray +job +job"

    Examples:
      | where           | setting              |
      | in a repository | a repository         |
      | outside git     | a folder outside git |
