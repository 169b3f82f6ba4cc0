Feature: Any repository and configuration that git supports

  Background:
    Given a repository

  Scenario Outline: <layout>
    Given the user has run `<preparation>`
    When a job owning "src" runs `echo edit >> src/app.txt; echo new > src/new.txt`
    Then the job is ok
    And the changed files are "src/app.txt, src/new.txt"
    And the checkout is unchanged
    And the patch turns the checkout into the worktree

    Examples:
      | layout                     | preparation                                                                                          |
      | A detached HEAD            | git checkout -q --detach                                                                             |
      | No commit yet              | rm -rf .git; git init -q                                                                             |
      | A separate git folder      | git init -q --separate-git-dir ../gitdir                                                             |
      | A worktree of a bare clone | git clone -q --bare . ../bare; cd ..; rm -rf repo; git -C bare worktree add -q ../repo main          |
      | A shallow clone            | git commit -qm two --allow-empty; cd ..; mv repo up; git clone -q --depth 1 file://$PWD/up repo      |
      | SHA-256 objects            | rm -rf .git; git init -q --object-format=sha256; git add .; git commit -qm one                       |
      | A split index              | git config core.splitIndex true; git update-index --split-index --index-version 4                    |
      | A sparse checkout          | git sparse-checkout set --sparse-index src                                                           |
      | A submodule                | git clone -q . ../sub; git -c protocol.file.allow=always submodule -q add ../sub; git commit -qm sub |

  Scenario: Settings and hooks that bend git's output do not bend the result
    Given the file "$HOME/.gitconfig":
      """
      [color]
      ui = always
      [diff]
      noprefix = true
      external = true
      context = 0
      renames = copies
      relative = true
      [status]
      showUntrackedFiles = no
      [core]
      untrackedCache = true
      ignoreStat = true
      [commit]
      gpgSign = true
      [user]
      useConfigOnly = true
      """
    And the user has run `for h in post-checkout reference-transaction; do ln -s $(type -P false) .git/hooks/$h; done`
    When a job owning "**" with "--cwd src" runs `echo edit >> app.txt; echo new > new.txt`
    Then the job is ok
    And the changed files are "src/app.txt, src/new.txt"
    And the patch turns the checkout into the worktree

  Scenario: Variables inherited from a git hook do not lead to another repository
    Given the user has run `git init -q ../other`
    And the task:
      """
      {goal: g, command: touch new; git add new; git commit -qm new}
      """
    When the user runs `O=$REPO/../other; GIT_DIR=$O/.git GIT_WORK_TREE=$O GIT_INDEX_FILE=$O/.git/index wb-run --task $TASK`
    Then the job is ok
    And the checkout is unchanged
    And `git -C ../other count-objects` prints "0 objects, 0 kilobytes"
