Feature: Many clients share one repository
  SPEC_LOAD_CLIENTS and SPEC_LOAD_SECONDS set the size; `make soak` runs 32 clients for ten minutes. No two jobs with
  overlapping paths run together, every job's work is delivered or still there, and no command fails unexpectedly.

  Scenario: Under load
    Given a repository
    Then clients that mix dispatch, cancel, handoff, archive, restore and gc lose nothing, while a user commits and packs
    And no process is left
    And no claim is held
    And `wb-worktree recover` prints a record with:
      | recovered | [] |
      | manual    | [] |
    And `git fsck --full --no-dangling 2>&1` prints ""
