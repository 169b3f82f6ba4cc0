Feature: Overlapping jobs never run together

  Background:
    Given a repository
    And a job owning "src/auth" is held after `echo x > src/auth/new.txt`
    And its id is kept as HOLDER

  Scenario: An overlapping job is refused, and told who holds the paths
    When a job owning "src" is dispatched
    Then it exits 4 with PATHS_LOCKED
    And the record has:
      | holders.*.job_id      | ["$HOLDER"]  |
      | holders.0.owned_paths | ["src/auth"] |
    And `ls $WB_EXEC_HOME/jobs` prints "$HOLDER"

  Scenario: Overlap is judged by what a path could match
    Then `wb-lock check src/auth/deep/file` fails
    And `wb-lock check '**/*.py'` fails
    And `wb-lock check --cwd src auth` fails
    And `wb-lock check src/authz docs '*.md'` succeeds
    And `wb-lock check src '!src/auth'` succeeds

  Scenario: A job on other paths, or one that only adds files, runs meanwhile
    When a job owning "src/authz" runs `touch src/authz`
    Then the job is ok
    When a job owning "" runs `touch src/auth/other.txt`
    Then the job is ok

  Scenario: Claims are shared by a repository's worktrees and by links to it, but not by its clones
    Given the user has run `git worktree add -q ../linked; ln -s repo ../alias; git clone -q . ../clone`
    When a job owning "src" with "--cwd ../linked" is dispatched
    Then it exits 4 with PATHS_LOCKED
    And `wb-lock check --cwd ../alias src` fails
    And `wb-lock check --cwd ../clone src` succeeds

  Scenario: The claim ends with the job
    When the gate opens
    And the user runs `wb-collect --wait $HOLDER && wb-lock check src`
    Then the exit code is 0
    And no claim is held

  Scenario: A dry run says that it would be blocked
    When a job owning "src" with "--dry-run" is dispatched
    Then the record has:
      | dry_run          | true        |
      | would_block      | true        |
      | holders.*.job_id | ["$HOLDER"] |

  Scenario: A damaged claim refuses
    Given the user has run `for claim in $WB_EXEC_HOME/queue/*.json; do printf '{"own' > $claim; done`
    When a job owning "src/auth" is dispatched
    Then the record has:
      | ok | false |
    And `ls $WB_EXEC_HOME/jobs` prints "$HOLDER"
