Feature: Claims where there is no worktree

  Scenario: A folder outside git has claims, shared with the folders inside it
    Given a folder outside git
    And a job owning "src" is held
    When a job owning "src/auth" is dispatched
    Then it exits 4 with PATHS_LOCKED
    When a job owning "auth" with "--cwd src" is dispatched
    Then it exits 4 with PATHS_LOCKED

  Scenario: A job that adds files in place could add them anywhere
    Given a repository
    And a job owning "" with "--worktree off" is held
    When a job owning "src" with "--worktree off" is dispatched
    Then it exits 4 with PATHS_LOCKED
