Feature: Commit and branch

  Background:
    Given a repository
    And a committed file "n" with the lines 1 to 9

  Scenario: A commit holds the worktree's own changes, and inherited edits only when asked
    Given the user has run `sed -i.log s/1/mine/ n; echo mine > notes; git add notes`
    And a worktree where someone ran `echo 10 >> n; touch new; echo KEY=1 > .env`
    When the user runs `wb-worktree commit $JOB '$(touch pwned) --amend'`
    Then the worktree's status is " M n, A  notes, ?? .env"
    And `git -C $WORKTREE log -1 --format='%an: %s'` prints "Spec: $(touch pwned) --amend"
    And `git -C $WORKTREE show HEAD:n | xargs` prints "1 2 3 4 5 6 7 8 9 10"
    When the user runs `wb-worktree commit $JOB rest --with-inherited`
    And the user has run `echo 11 >> $WORKTREE/n; wb-worktree commit $JOB more`
    Then the worktree's status is "?? .env"
    And the checkout is unchanged

  Scenario: Changes that cannot be told from inherited ones are refused
    Given the user has run `echo mine >> n`
    And a worktree where someone ran `echo more >> n`
    When the user runs `wb-worktree commit $JOB message`
    Then it is refused with CONFLICT for "n"

  Scenario: The user's hook can refuse a commit, which changes nothing
    Given a worktree where someone ran `echo a >> n; git add n; echo b >> n`
    And the worktree is noted
    And the program "../repo/.git/hooks/pre-commit":
      """
      echo not today; exit 1
      """
    When the user runs `wb-worktree commit $JOB message`
    Then it exits 6 with REJECTED, naming "not today"
    And the worktree is as noted

  Scenario: Hooks and signing apply to the commits that the user asks for, and never to bookkeeping
    Given ssh-keygen is installed
    And the program "../repo/.git/hooks/commit-msg":
      """
      basename $0 >> $SCRATCH/hooks
      """
    And the user has run:
      """
      ssh-keygen -qt ed25519 -N '' -f $HOME/key; echo mine > notes
      git config gpg.format ssh; git config user.signingKey $HOME/absent; git config commit.gpgSign true
      for hook in post-checkout post-index-change reference-transaction; do ln -s commit-msg .git/hooks/$hook; done
      """
    And a worktree where someone ran `touch new`
    When the user has run `for verb in archive restore handoff undo; do wb-worktree $verb $JOB; done`
    Then "$SCRATCH/hooks" does not exist
    When the user has run `git config user.signingKey $HOME/key; wb-worktree commit $JOB message; wb-worktree merge $JOB`
    Then `grep -c commit-msg $SCRATCH/hooks` prints "2"
    And `for commit in HEAD HEAD^2; do git cat-file commit $commit; done | grep -c ^gpgsig` prints "2"

  Scenario: A branch is made where the worktree stands, and never takes another's name
    Given a worktree where someone ran `touch new`
    When the user runs `for name in main main/sub 'a..b' @ topic; do wb-worktree branch $JOB $name; done`
    Then the records have:
      | *.error  | ["CONFLICT", "CONFLICT", "USAGE", "USAGE", "(absent)"] |
      | 4.branch | topic                                                  |
    And the worktree's status is "?? new"
