Feature: Every verb says what it did

  Background:
    Given a repository

  Scenario: A review is a stat and a coloured diff
    Given a job owning "src, docs" runs `echo new > src/app.txt; mv docs/guide.txt 'docs/né w'; printf '\0' > logo`
    When at a terminal the user runs `wb-worktree review $JOB`
    Then "+new" is green
    And "-app" is red
    And the terminal shows only:
      """
      ! $ID changes 4 files · +1 -1
        docs/guide.txt → docs/né w │   0
        logo                       │ bin  not owned
        src/app.txt                │   2 +-
      docs/guide.txt → docs/né w
      logo · new file · binary
      src/app.txt
      @@ -1 +1 @@
      -app
      +new
        why        it changed files that it does not own (out_of_scope_writes)
        not owned  logo
        next       wb-worktree handoff $ID --token … --owned-only
      """
    When at a terminal the user runs `NO_COLOR=1 wb-worktree review $JOB`
    Then the terminal was sent only text

  Scenario: The life of a worktree
    Given the user has run `git init -q --bare $SCRATCH; git remote add origin $SCRATCH; echo 'validate: [ls]' > .wb-exec.yaml`
    And the user has run `wb-worktree create head`
    When at a terminal the user runs:
      """
      touch $WORKTREE/new; wb-worktree trust; wb-worktree validate $JOB
      wb-worktree handoff $JOB; wb-worktree undo $JOB; wb-worktree branch $JOB topic; wb-worktree commit $JOB Add
      wb-worktree push $JOB; wb-worktree merge $JOB; wb-worktree discard $JOB confirm; wb-worktree gc --dry-run
      wb-worktree warm 0
      """
    Then the terminal shows "runs ls"
    And the terminal shows "✓ $ID passed its checks"
    And the terminal shows "✓ $ID delivered 1 file · to $REPO"
    And the terminal shows "✓ $ID took back 1 file · from $REPO"
    And the terminal shows "✓ $ID is active · managed · topic"
    And the terminal shows "✓ $ID committed as …"
    And the terminal shows "✓ $ID pushed topic to origin"
    And the terminal shows "✓ $ID merged as …"
    And the terminal shows "✓ $ID is discarded"
    And the terminal shows "✓ would remove 0 worktrees and …"
    And the terminal shows "✓ … ready"

  Scenario: Claims, a rehearsal, a dispatch and the doctor
    Given the task:
      """
      {name: tidy, goal: g, command: touch src/new, owned_paths: [src]}
      """
    When at a terminal the user runs:
      """
      wb-lock check src; wb-lock acquire src; wb-dispatch --task $TASK --dry-run
      wb-dispatch --task $TASK --wait-lock; wb-doctor --executor codex
      """
    Then the terminal shows "✓ free · src"
    And the terminal shows "next wb-lock release …"
    And the terminal shows "! dry run: would be blocked · tidy · shell · from head"
    And the terminal shows "• … dispatched · tidy"
    And the terminal shows "problem the codex executor needs codex…"
