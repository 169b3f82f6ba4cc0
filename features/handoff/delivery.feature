Feature: Handoff delivers a worktree's own changes, and undo takes them back

  Background:
    Given a repository

  Scenario: A verified job lands in a checkout that has uncommitted work
    Given the user has run `echo mine >> README.md; git add README.md; echo mine >> src/app.txt; touch notes`
    And the task:
      """
      {goal: g, command: echo job >> src/app.txt, owned_paths: [src], acceptance: [grep -q job src/app.txt]}
      """
    When the user runs `wb-dispatch --task $TASK | wb-collect --wait | wb-worktree handoff`
    Then the record has:
      | delivered | ["src/app.txt"] |
      | state     | archived        |
    And the lines of "src/app.txt" are "app mine job"
    And the checkout's status is "M  README.md,  M src/app.txt, ?? notes"
    And undoing brings back the checkout

  Scenario: Commits and staged changes arrive staged, the rest as it was, and HEAD stays
    Given a worktree where someone ran:
      """
      git mv docs/guide.txt docs/manual.txt; git commit -qm rename
      echo staged >> README.md; git add README.md; echo unstaged >> README.md
      chmod +x src/app.txt; rm -r src/auth; ln -s README.md link; printf '\0\1' > blob; chmod 600 blob
      """
    When the user runs `wb-worktree handoff $JOB --keep`
    Then the checkout's status is "MM README.md, D  docs/guide.txt, A  docs/manual.txt,  M src/app.txt,  D src/auth/login.txt, ?? blob, ?? link"
    And `diff -r -x .git . $WORKTREE && find blob -perm 600` prints "blob"
    And `git rev-list --count HEAD` prints "1"
    And undoing brings back the checkout

  Scenario: A file becomes a folder, and a folder a link
    Given a worktree where someone ran `rm -r README.md docs; mkdir README.md; touch README.md/a; ln -s src docs; git add -A`
    When the user runs `wb-worktree handoff $JOB --keep`
    Then the worktree has the checkout's files and staging
    And undoing brings back the checkout

  Scenario: Staging an edit does not stage the user's own edit in that file
    Given a committed file "n" with the lines 1 to 9
    And the user has run `sed -i.log s/1/mine/ n`
    And a worktree where someone ran `echo 10 >> n; git add n`
    When the user runs `wb-worktree handoff $JOB`
    Then the lines of "n" are "mine 2 3 4 5 6 7 8 9 10"
    And `git show :n | xargs` prints "1 2 3 4 5 6 7 8 9 10"

  Scenario: Ignoring an inherited file does not delete the user's copy
    Given the user has run `echo mine > notes`
    And a worktree where someone ran `echo notes >> .gitignore`
    When the user runs `wb-worktree handoff $JOB`
    Then the checkout's status is " M .gitignore"
    And "notes" reads "mine"

  Scenario: A dry run says what would be delivered
    Given a worktree where someone ran `touch new`
    When the user runs `wb-worktree handoff $JOB --dry-run`
    Then the record has:
      | delivered | ["new"] |
      | state     | active  |
    And the checkout is unchanged

  Scenario: A permanent worktree stays, and another checkout can be the target
    Given the user has run `git worktree add -q ../other`
    And a worktree made with "permanent" where someone ran `echo new > new`
    When the user runs `wb-worktree handoff $JOB --cwd ../other/src`
    Then "../other/new" reads "new"
    And the checkout is unchanged
    And the worktree is active

  Scenario: The first files of a repository with no commit
    Given the user has run `rm -rf .git docs src; git init -q; git add README.md`
    And a worktree where someone ran `echo more >> README.md; touch new; git add new`
    When the user runs `wb-worktree handoff $JOB`
    Then the checkout's status is "AM README.md, A  new, ?? .gitignore"
    And undoing brings back the checkout
