Feature: Pull requests, with the real gh against a stand-in for GitHub

  Background:
    Given a repository
    And a remote
    And the remote is on GitHub

  Scenario: One is created with the goal and the acceptance results, and then reused
    Given gh is installed
    And the task:
      """
      {goal: Greet @everyone, command: echo hello > new, acceptance: [grep -q hello new]}
      """
    And the user has run `wb-run --task $TASK`
    When the user runs `wb-worktree commit $JOB greet > /dev/null; wb-worktree pr $JOB 'Say "hello"'`
    Then the record has:
      | url     | http://github.localhost/acme/app/pull/1 |
      | created | true                                    |
    When in the worktree someone runs `touch more; git add .; git commit -qm more`
    And the user runs `wb-worktree pr $JOB again`
    Then the record has:
      | url     | http://github.localhost/acme/app/pull/1 |
      | created | false                                   |
    And the pull requests have:
      | *.title       | ["Say \"hello\""]                |
      | 0.baseRefName | main                             |
      | 0.headRefName | contains wb-exec/                |
      | 0.body        | contains Greet @everyone         |
      | 0.body        | contains pass: grep -q hello new |
    And `git -C ../remote.git log -1 --format=%s --branches='wb-exec/*'` prints "more"

  Scenario: Without a login nothing is pushed
    Given gh is installed
    And a worktree where someone ran `git switch -qc topic; touch new; git add .; git commit -qm new`
    When the user runs `env -u GH_TOKEN wb-worktree pr $JOB title`
    Then it exits 1 with GH_FAILED, naming "gh auth login"
    And `git -C ../remote.git rev-parse --verify topic` fails

  Scenario: Without gh nothing is pushed, and push still works
    Given a worktree where someone ran `git switch -qc topic; touch new; git add .; git commit -qm new`
    When the user runs `wb-worktree pr $JOB title`
    Then it exits 1 with CLI_NOT_FOUND, naming "gh"
    And `git -C ../remote.git rev-parse --verify topic` fails
    And `wb-worktree push $JOB && git -C ../remote.git rev-parse --verify topic` succeeds
