Feature: A recycled checkout cannot be told from a new one

  Background:
    Given a repository
    And the disk has room for spares

  Scenario: It follows the source to another commit and its uncommitted work
    Given the user has run `wb-worktree warm 1; git rm -qr docs; echo a > docs; git add .; git commit -qm a; touch b`
    When a worktree
    Then there are 0 spares
    And the worktree has the checkout's files and staging

  Scenario Outline: A spare is passed over once <what> would write files differently
    Given the user has run `wb-worktree warm 1; <command>`
    When a worktree
    Then `printf 'readme\r\n' | cmp - $WORKTREE/README.md` succeeds

    Examples:
      | what                   | command                                                               |
      | a commit of attributes | echo '*.md eol=crlf' > .gitattributes; git add .; git commit -qm crlf |
      | the config             | git config core.autocrlf true                                         |

  Scenario: Folders named in keep survive, and are not the next worktree's work
    Given the user has run `echo 'keep: [build]' > .wb-exec.yaml`
    And a worktree where someone ran `mkdir build; echo cached > build/cache; touch a.log`
    And the user has run `wb-worktree discard $JOB confirm`
    And there is 1 spare
    When a worktree
    Then "$WORKTREE/build/cache" reads "cached"
    And "$WORKTREE/a.log" does not exist
    When the user runs `wb-worktree release $JOB`
    Then the worktree is released

  Scenario: A folder that is no longer named in keep does not reach the next worktree
    Given the user has run `echo 'keep: [build]' > .wb-exec.yaml`
    And a worktree where someone ran `mkdir build; touch build/cache`
    And the user has run `wb-worktree discard $JOB confirm`
    And there is 1 spare
    And the user has run `rm .wb-exec.yaml`
    When a worktree
    Then "$WORKTREE/build" does not exist

  Scenario: keep carries only what git ignores, and never untracked work
    Given the user has run `echo 'keep: [build, lib]' > .wb-exec.yaml`
    And a worktree where someone ran `mkdir lib build; echo work > lib/a; touch build/cache`
    And the user has run `wb-worktree archive $JOB`
    And there is 1 spare
    When a worktree
    Then "$WORKTREE/build/cache" exists
    And "$WORKTREE/lib" does not exist
