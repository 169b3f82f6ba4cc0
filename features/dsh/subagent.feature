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

  Scenario: A violation and an answer without a report reach the model, and a follow-up mends them
    Given headless DSH is running
    When the model starts to call subagent_worktree with `{prompt: Tidy, owned_paths: [src], source: head}`
    And the sub-agent runs `echo stray >README.md` in bash
    And the sub-agent only says "I tidied up."
    And the model's call returns
    Then the job needs a person for "out_of_scope_writes, no_report"
    And the violations are "README.md"
    And stdout contains "I tidied up."
    And the user was asked 0 times
    When the model starts to call subagent_worktree with `{resume: "$JOB", prompt: Put README.md back}`
    Then the sub-agent has been told "Put README.md back"
    When the sub-agent runs `echo readme >README.md; echo tidy >src/app.txt` in bash
    And the sub-agent reports "Mended"
    And the model's call returns
    Then the job is ok

  Scenario: A model error fails the job, and says why
    Given headless DSH is running
    When the model starts to call subagent_worktree with `prompt: Add a note`
    And the sub-agent's model refuses its key
    And the model's call returns
    Then the job ends as failed
    And stdout contains "scripted 401"
