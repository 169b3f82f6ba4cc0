Feature: The patch gives the executor's files exactly

  Background:
    Given a repository

  Scenario Outline: The executor <does>
    When a job owning "**" runs `set -e; echo edit >> src/app.txt; <command>`
    Then the job is ok
    And the patch turns the checkout into the worktree

    Examples:
      | does                          | command                                                               |
      | commits, then edits more      | git commit -qam one; touch more                                       |
      | amends the first commit       | git commit -qa --amend -m other                                       |
      | switches to an orphan branch  | git checkout -q --orphan other; git rm -qrf docs                      |
      | stages one thing, saves other | git add .; echo later > src/app.txt; git rm -q --cached README.md     |
      | renames and changes modes     | mv docs manual; chmod +x README.md                                    |
      | writes binaries and links     | head -c 9999 /dev/urandom > blob; ln -s nowhere link; printf x > bare |
      | swaps files and folders       | rm -r docs README.md; touch docs; mkdir README.md; touch README.md/a  |
      | leaves an index.lock          | touch "$(git rev-parse --git-path index.lock)"                        |
      | deletes the index             | rm "$(git rev-parse --git-path index)"                                |
      | deletes the .git link         | rm .git                                                               |
      | ignores a tracked file        | echo src >> .gitignore; git rm -qr --cached src                       |

  Scenario: The executor stops in the middle of a conflict
    When a job owning "**" runs:
      """
      echo one > src/app.txt; git commit -qam one; one=$(git rev-parse HEAD)
      git reset -q --hard HEAD^; echo two > src/app.txt; git commit -qam two
      ! git merge $one
      """
    Then the patch turns the checkout into the worktree

  Scenario: An edit keeps the file's size and time
    When a job owning "**" runs `cp -p src/app.txt $TMPDIR/old; echo APP > src/app.txt; touch -r $TMPDIR/old src/app.txt`
    Then the changed files are "src/app.txt"

  Scenario: Awkward file names
    When a job owning "**" runs:
      """
      touch -- 'a b' -rf '語.txt' 'q"uote' 'back\slash' ':(glob)x' '*' "$(printf 'new\nline')" "$(printf 'tab\there')"
      touch "$(printf 'latin\351')" || true
      """
    Then the job is ok
    And the record has:
      | result.changed_files_git | contains "語.txt" |
    And the patch turns the checkout into the worktree

  Scenario: The executor deletes its whole worktree
    When a job owning "**" with "--sandbox off" runs `rm -rf "$PWD"`
    Then the record has:
      | ok | false |
    And the checkout is unchanged
    And no claim is held
