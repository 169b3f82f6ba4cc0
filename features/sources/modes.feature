Feature: Where a worktree starts

  Background:
    Given a repository

  Scenario: By default it has the source's uncommitted work, each part as it was
    Given the user has run:
      """
      echo staged >> README.md; git add README.md; echo unstaged >> README.md
      git mv docs/guide.txt docs/manual.txt; rm src/auth/login.txt; chmod +x src/app.txt
      touch intended gone; git add -N intended gone; rm gone
      git rm -q --cached .gitignore; git add -N .gitignore
      ln -s nowhere link; printf '\0\1' > $'odd\n\xff'; touch own; chmod 600 own
      cp .git/index $SCRATCH/index
      """
    When a worktree
    Then the record has:
      | from     | working-state |
      | lifetime | managed       |
      | branch   | null          |
    And the worktree has the checkout's files and staging
    And the checkout is unchanged
    And `cmp .git/index $SCRATCH/index` succeeds
    And `wb-worktree review $JOB` prints a record with:
      | changed_files | [] |

  Scenario: Edits hidden by index flags come along, and filters alter no byte
    Given the user has run:
      """
      git update-index --assume-unchanged README.md; git update-index --skip-worktree src/app.txt
      echo hidden | tee -a README.md >> src/app.txt
      git config core.safecrlf true; git config core.autocrlf input; printf 'a\r\n' > dos
      """
    When a worktree
    Then `diff -r -x .git . $WORKTREE` succeeds

  Scenario: head leaves uncommitted work behind, and runs no hook
    Given the user has run `echo mine >> README.md; touch notes; ln -s $(type -P false) .git/hooks/post-checkout`
    When a worktree made with "head"
    Then the worktree's status is ""
    And "$WORKTREE/README.md" reads "readme"

  Scenario: fresh is the remote's default branch, just fetched, and moves none of the user's refs
    Given a remote
    And the user has run:
      """
      git clone -q ../remote.git ../peer; cd ../peer; echo upstream > README.md; git commit -qam upstream
      git push -q origin HEAD:trunk; git -C ../remote.git symbolic-ref HEAD refs/heads/trunk
      """
    When a worktree made with "fresh"
    Then "$WORKTREE/README.md" reads "upstream"
    And the checkout is unchanged

  Scenario: fresh never falls back on what was fetched earlier
    Given a remote
    And the user has run `git fetch -q; rm -rf ../remote.git`
    When the user runs `wb-worktree create fresh`
    Then it exits 1 with FETCH_FAILED
    And no job was started

  Scenario: A repository with no commit stays without one
    Given the user has run `rm -rf .git; git init -q; git add src`
    When a worktree
    Then the worktree has the checkout's files and staging
    And the checkout is unchanged

  Scenario: A source in the middle of a merge gives its files as they stand
    Given the user has run:
      """
      git switch -qc a; echo a > README.md; git commit -qam a; git switch -q main
      echo b > README.md; git commit -qam b; git merge a || true
      """
    When a worktree
    Then `cmp README.md $WORKTREE/README.md` succeeds
    And the checkout is unchanged
