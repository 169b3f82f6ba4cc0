Feature: Any program can be an executor

  Background:
    Given a repository
    And the task:
      """
      goal: keep {cwd} and $(id) as they are
      owned_paths: [src]
      """

  Scenario: Placeholders are expanded once, and no shell reads them
    Given an agent that runs `printf '%s\n' "$1" >src/prompt; cp "$2" src/file; echo "$3" >src/cwd; cat >src/stdin; report`
    When the user runs `WB_CLI_ARGV='["{prompt}", "{prompt_file}", "at={cwd}"]' wb-run --task $TASK`
    Then the job is ok
    And "$WORKTREE/src/prompt" contains "keep {cwd} and $(id) as they are"
    And "$WORKTREE/src/file" contains "keep {cwd} and $(id) as they are"
    And "$WORKTREE/src/cwd" reads "at=$WORKTREE"
    And "$WORKTREE/src/stdin" reads ""

  Scenario: An executor of the user's own, by name
    Given the program "my-agent":
      """
      echo "$1 $2" >src/arguments; cat >src/stdin; report
      """
    And the file "$WB_EXEC_HOME/config.yaml":
      """
      executors:
        mine: {cli: my-agent, argv: ["{model}"], model: small, args: [--fast]}
      """
    When the user runs `wb-run --task $TASK --executor mine`
    Then the job is ok
    And "$WORKTREE/src/arguments" reads "small --fast"
    And "$WORKTREE/src/stdin" contains "keep {cwd}"

  Scenario: A prompt that cannot fit in an argument
    Given an agent that runs `report`
    When the user runs `printf '{"goal": "%0200000d."}' 0 | WB_CLI_ARGV='["{prompt}"]' wb-run --task -`
    Then the job ends as failed
    And stdout contains "use {prompt_file}"

  Scenario: A shell command that cannot fit in an argument still runs
    When the user runs `printf '{"goal": "g", "command": "printf %0200000d >big"}' 0 | wb-run --task -`
    Then the job is ok
    And `wc -c <$WORKTREE/big | tr -d ' '` prints "200000"

  Scenario: A malformed template is refused before anything starts
    Given an agent that runs `report`
    When the user runs `WB_CLI_ARGV='--prompt {prompt}' wb-run --task $TASK`
    Then it exits 2 with USAGE, naming "WB_CLI_ARGV"
    And no job was started
