Feature: Each adapter makes up for what its CLI would get wrong

  Background:
    Given a repository
    And a task to write "src/hello.txt"

  Scenario: Aider, which cannot search, is shown the owned folder, but no secret or hidden file in it
    Given the real CLI of aider, with a scripted model
    And the user has run `echo shown-text >src/auth/a.txt; echo private-text | tee src/a.pem >src/.private`
    And the model will:
      | write  | src/hello.txt |
      | report |               |
    When the user runs `wb-run --task $TASK --worktree off`
    Then the job is ok
    And the model was first told "shown-text"
    And the model was never told "private-text"

  Scenario: OpenCode goes on after it refuses a write outside the worktree
    Given the real CLI of opencode, with a scripted model
    And the model will:
      | write  | $SCRATCH/stray.txt |
      | write  | src/hello.txt      |
      | report |                    |
    When the user runs `wb-run --task $TASK`
    Then the job is ok
    And "$SCRATCH/stray.txt" does not exist

  Scenario: Gemini breaks off a loop and calls that a success
    Given the real CLI of gemini, with a scripted model
    And the model will:
      | run | true |
    When the user runs `wb-run --task $TASK`
    Then the job ends as failed
    And stdout contains "Loop detected"

  Scenario Outline: The file tools stay in the worktree, even unconfined
    Given the real CLI of <agent>, with a scripted model
    And the model will:
      | write  | $REPO/src/stray.txt |
      | write  | src/hello.txt       |
      | report |                     |
    When the user runs `wb-run --task $TASK --sandbox off`
    Then the job is ok
    And the checkout is unchanged

    Examples: Aider writes wherever its model says
      | agent     |
      | workbuddy |
      | codex     |
      | claude    |
      | opencode  |
      | gemini    |
      | dsh       |
