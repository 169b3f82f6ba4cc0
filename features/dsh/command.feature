@web
Feature: /worktree
  The user manages worktrees from the chat. The target of handoff and merge is the session's checkout.

  Background:
    Given a repository
    And the bundle is added to the web profile
    And web DSH is running

  Scenario: Create, review, validate, archive, restore, hand off, undo and discard
    Given the file "$WB_EXEC_HOME/config.yaml":
      """
      validate: [grep new src/app.txt]
      """
    Then typing `/worktree` answers "No worktrees"
    And typing `/worktree help` answers "discard <id> confirm"
    And typing `/worktree create working-state managed` answers "from: working-state"
    And typing `/worktree list` answers "$JOB  active  managed  detached"
    And typing `/worktree validate $JOB` is refused with "status: fail"
    When the user runs `echo new >"$WORKTREE/src/app.txt"`
    Then typing `/worktree review $JOB` answers "+new"
    And typing `/worktree validate $JOB` answers "status: pass"
    And typing `/worktree archive $JOB` answers "state: archived"
    And "$WORKTREE" does not exist
    And typing `/worktree restore $JOB` answers "state: active"
    And typing `/worktree handoff $JOB` answers "src/app.txt"
    And "src/app.txt" reads "new"
    And typing `/worktree undo $JOB` answers "src/app.txt"
    And "src/app.txt" reads "app"
    And typing `/worktree discard $JOB` is refused with "/worktree discard $JOB confirm"
    And typing `/worktree discard $JOB confirm` answers "discarded"
    And typing `/worktree doctor` answers "doctor: done"
    And typing `/worktree recover` answers "recover: done"
    And typing `/worktree frobnicate` is refused with "USAGE"

  Scenario: Commit, branch, push, open a pull request and merge, with free text left as text
    Given the user has run `git init -q --bare "$SCRATCH/origin" && git remote add origin "$SCRATCH/origin"`
    And the program "gh":
      """
      echo "$*" >>"$SCRATCH/gh"
      [ "$2" = list ] && echo '[]' || echo https://example.invalid/pull/1
      """
    And typing `/worktree create head permanent` answers "lifetime: permanent"
    When the user runs `echo new >"$WORKTREE/src/app.txt"`
    Then typing `/worktree commit $JOB --force isn't $(run)  here` answers "commit: "
    And typing `/worktree branch $JOB topic` answers "branch: topic"
    And typing `/worktree push $JOB` answers "remote: origin"
    And `git -C "$SCRATCH/origin" log -1 --format=%s topic` prints "--force isn't $(run)  here"
    And typing `/worktree pr $JOB "A new app"` answers "https://example.invalid/pull/1"
    And "$SCRATCH/gh" contains "--title=A new app"
    And typing `/worktree merge $JOB` answers "commit: "
    And `git show main:src/app.txt` prints "new"

  Scenario: First use, and the verbs for upkeep
    Given the user has run `dsh plugin --profile web add "$TARBALL"`
    And DSH is killed
    And web DSH is running
    Then typing `/worktree` is refused with "/worktree setup"
    And typing `/worktree setup` answers "setup: done"
    And typing `/worktree warm 1` answers "spares: 1"
    And typing `/worktree create head` answers "state: active"
    And typing `/worktree release $JOB` answers "state: released"
    And typing `/worktree gc --older-than 0s` answers "$JOB"
    And typing `/worktree trust` answers "trust: done"
