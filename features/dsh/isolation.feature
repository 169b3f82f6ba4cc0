Feature: A sub-agent's writable root is its worktree

  Background:
    Given a repository
    And the bundle is added to the headless profile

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

  Scenario: The user can let it keep the session's full access
    Given the file "$DSH_HOME/profiles/headless/cordis.patch.yml":
      """
      [{id: wb-exec, config: {confineSubagents: false}}]
      """
    And headless DSH is running with danger-full-access
    When the model starts to call subagent_worktree with `prompt: Fill a cache`
    And the sub-agent runs `touch "$HOME/cache"` in bash
    Then "$HOME/cache" exists

  Scenario: Outside git there is no worktree to give it, so it does not start
    Given the user has run `rm -rf .git`
    And headless DSH is running
    When the model calls subagent_worktree with `prompt: Add a note`
    Then it exits 2 with USAGE, naming "not in a git repository"
    And no job was started
