Feature: A delivered file has the bytes that it had in the worktree

  Background:
    Given a repository

  Scenario Outline: Line endings and what a clean filter strips, from an <state> worktree
    Given the user has run:
      """
      printf '* text=auto\n*.nb filter=strip\n' > .gitattributes; git add .; git commit -qm attributes
      git config filter.strip.clean 'grep -v output'
      """
    And a worktree where someone ran `printf 'a\r\n' > run.bat; printf 'code\noutput\n' > a.nb`
    And the user has run `<preparation>`
    When the user runs `wb-worktree handoff $JOB`
    Then the lines of "a.nb" are "code output"
    And `printf 'a\r\n' | cmp - run.bat` succeeds

    Examples:
      | state    | preparation              |
      | active   | true                     |
      | archived | wb-worktree archive $JOB |

  Scenario: A file that the worktree put under Git LFS arrives as content, not as a pointer
    Given Git LFS tracks "*.bin"
    And a worktree where someone ran `git lfs track '*.psd'; echo picture > a.psd`
    When the user runs `wb-worktree handoff $JOB`
    Then "a.psd" reads "picture"

  Scenario: The user's permissions on a file outlast its delivery
    Given a worktree where someone ran `echo edit >> README.md`
    And the user has run `chmod 600 README.md`
    When the user runs `wb-worktree handoff $JOB`
    Then `find README.md -perm 600 -size +0` prints "README.md"
    And undoing brings back the checkout

  Scenario: An executable bit that git is told to overlook stays too
    Given the user has run `git config core.fileMode false; chmod +x README.md`
    And a worktree where someone ran `echo edit >> README.md`
    When the user runs `wb-worktree handoff $JOB`
    Then `grep -q edit README.md && test -x README.md` succeeds

  Scenario: Conflict markers of an unfinished merge are neither delivered nor committed
    Given a worktree where someone ran:
      """
      echo a > README.md; git commit -qam a; git branch a; git reset -q --hard HEAD~
      echo b > README.md; git commit -qam b; git merge a || true
      """
    When the user runs `wb-worktree handoff $JOB`
    Then it is refused with CONFLICT
    When the user runs `wb-worktree commit $JOB message`
    Then it is refused with CONFLICT
