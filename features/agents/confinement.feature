Feature: Agents work under wb's confinement, with their own sandboxes inside it

  Background:
    Given a system where `bwrap --dev-bind / / true` works
    And a repository
    And a task to write "src/hello.txt"

  Scenario Outline: An edit that verifies
    Given the real CLI of <agent>, with a scripted model
    And the model will:
      | write  | src/hello.txt |
      | report |               |
    When the user runs `wb-run --task $TASK --sandbox on`
    Then the job is ok
    And the record has:
      | confined                  | true |
      | result.verified           | true |
      | result.shared_git_changes | []   |

    Examples:
      | agent     |
      | workbuddy |
      | codex     |
      | claude    |
      | aider     |
      | opencode  |
      | gemini    |
      | dsh       |

  Scenario Outline: A command can write in the worktree but not in the source checkout
    Given the real CLI of <agent>, with a scripted model
    And the model will:
      | run    | echo hello >$REPO/src/hello.txt; echo hello >src/hello.txt |
      | report |                                                            |
    When the user runs `wb-run --task $TASK --sandbox on`
    Then the job is ok
    And the checkout is unchanged

    Examples: Aider has no shell
      | agent     |
      | workbuddy |
      | codex     |
      | claude    |
      | opencode  |
      | gemini    |
      | dsh       |

  Scenario Outline: The agent's own sandbox still guards the home folder, which wb leaves writable
    Given the real CLI of <agent>, with a scripted model
    And socat is installed
    And its config sets args to <args>
    And the model will:
      | run    | echo hello >$HOME/stray.txt; echo hello >src/hello.txt |
      | report |                                                        |
    When the user runs `wb-run --task $TASK --sandbox on`
    Then the job is ok
    And "$HOME/stray.txt" does not exist

    Examples:
      | agent  | args                                                                       |
      | codex  | []                                                                         |
      | dsh    | []                                                                         |
      | claude | ["--settings={\"sandbox\":{\"enabled\":true,\"failIfUnavailable\":true}}"] |
