Feature: subagent_worktree
  A DSH sub-agent works in a new worktree as the executor of an ordinary job, and gets the same verdict.

  Background:
    Given a repository
    And the bundle is added to the headless profile

  Scenario: It starts from the uncommitted work, holds a claim, and its result can be handed off
    Given the user has run `echo draft >>src/app.txt`
    And the user allows what DSH asks
    And headless DSH is running
    When the model starts to call subagent_worktree with:
      """
      {prompt: Finish the app, owned_paths: [src], acceptance: [grep done src/app.txt]}
      """
    And the sub-agent runs `grep draft src/app.txt && echo done >>src/app.txt` in bash
    Then `wb-lock check src/app.txt` fails
    And sooner or later `wb-jobs | jq -c '.jobs[0]' | wb-logs | grep "echo done"` succeeds
    When the sub-agent reports "Finished the app"
    And the model's call returns
    Then the job is ok
    And the record has:
      | from                       | working-state    |
      | result.summary             | Finished the app |
      | result.changed_files_git   | ["src/app.txt"]  |
      | result.verified            | true             |
      | result.usage.output_tokens | 40               |
    And no claim is held
    And "src/app.txt" lacks "done"
    When the model calls wb_worktree with `{verb: handoff, id: "$JOB"}`
    Then "src/app.txt" contains "done"

  Scenario: A write out of scope is a violation, and an answer without a report still reaches the model
    Given headless DSH is running
    When the model starts to call subagent_worktree with `{prompt: Tidy, owned_paths: [src], source: head}`
    And the sub-agent runs `echo stray >README.md` in bash
    And the sub-agent only says "I tidied up."
    And the model's call returns
    Then the job needs a person for "out_of_scope_writes, no_report"
    And the violations are "README.md"
    And stdout contains "I tidied up."
    And the user was asked 0 times

  Scenario Outline: Under <mode> it can neither write the parent's checkout nor delegate
    Given the checkout is noted
    And headless DSH is running with <mode>
    When the model starts to call subagent_worktree with `prompt: Add a note`
    And the sub-agent runs `echo stray >"$REPO/README.md"` in bash
    Then stdout contains "Read-only file system"
    When the sub-agent calls write with `{file_path: "$REPO/stray.txt", content: stray}`
    Then the checkout is as noted
    And the sub-agent is not offered "subagent_worktree, wb_dispatch, wb_worktree"
    When the sub-agent calls subagent with `{description: Again, prompt: Add a note}`
    Then stdout contains "cannot delegate"
    When the sub-agent runs `echo 'goal: Again' | "$BUNDLE/bin/wb-run" --task -` in bash
    Then it exits 3 with RECURSION_BLOCKED
    When the sub-agent calls write with `{file_path: note.txt, content: note}`
    And the sub-agent reports "Added a note"
    And the model's call returns
    Then the job is ok
    And the changed files are "note.txt"

    Examples:
      | mode               |
      | workspace-write    |
      | danger-full-access |

  Scenario: A model error fails the job, and says why
    Given headless DSH is running
    When the model starts to call subagent_worktree with `prompt: Add a note`
    And the sub-agent's model refuses its key
    And the model's call returns
    Then the job ends as failed
    And stdout contains "scripted 401"

  Scenario: Outside git there is no worktree to give it, so it does not start
    Given the user has run `rm -rf .git`
    And headless DSH is running
    When the model calls subagent_worktree with `prompt: Add a note`
    Then it exits 2 with USAGE, naming "not in a git repository"
    And no job was started
