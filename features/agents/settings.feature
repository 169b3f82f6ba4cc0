Feature: Choosing a model, and checking an agent

  Background:
    Given a repository
    And a task to write "src/hello.txt"

  Scenario Outline: The doctor reports the CLI's version without calling a model
    Given the real CLI of <agent>, with a scripted model
    When the user runs `wb-doctor --executor <agent>`
    Then the record has:
      | ok                  | true               |
      | cli_version         | contains <version> |
      | available_executors | contains <agent>   |
    And the model was not called
    And the checkout is unchanged

    Examples:
      | agent     | version |
      | workbuddy | 2.192.0 |
      | codex     | 0.177.4 |
      | claude    | 2.1.358 |
      | aider     | 0.86.2  |
      | opencode  | 1.19.5  |
      | gemini    | 0.72.0  |
      | dsh       | 0.2.1   |

  Scenario: The default is CodeBuddy with DeepSeek at full effort, whatever CodeBuddy's own default
    Given the real CLI of workbuddy, with a scripted model
    And the model will:
      | write  | src/hello.txt |
      | report |               |
    When the user runs `env -u WB_EXECUTOR CODEBUDDY_MODEL=another wb-run --task $TASK`
    Then the job is ok
    And the request asked for the model "deepseek-v4.1-flash" with reasoning_effort "max"

  Scenario Outline: The model and effort in the user's config reach the provider
    Given the real CLI of <agent>, with a scripted model
    And its config sets model to "<model>"
    And its config sets effort to "low"
    And the model will:
      | write  | src/hello.txt |
      | report |               |
    When the user runs `wb-run --task $TASK`
    Then the job is ok
    And the request asked for <request>

    Examples:
      | agent     | model           | request                                                     |
      | workbuddy | gpt-5.6-sol     | the model "gpt-5.6-sol" with reasoning_effort "low"         |
      | codex     | chosen          | the model "chosen" with reasoning.effort "low"              |
      | claude    | claude-opus-4-6 | the model "claude-opus-4-6" with output_config.effort "low" |
      | aider     | openai/o3-mini  | the model "o3-mini" with reasoning_effort "low"             |
      | opencode  | scripted/chosen | the model "chosen" with reasoning_effort "low"              |
      | gemini    | gemini-chosen   | the model "gemini-chosen"                                   |
      | dsh       | chosen          | the model "chosen" with output_config.effort "low"          |
