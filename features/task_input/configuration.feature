Feature: Flags win over the task, the environment, the repository's file and the user's

  Background:
    Given a repository
    And the file "$WB_EXEC_HOME/config.yaml":
      """
      executor: aider
      """
    And the variable WB_CLI is "true"
    And the task:
      """
      {goal: g}
      """

  Scenario Outline: The executor comes from <source>
    Given the user has run `echo '<repository>' > .wb-exec.yaml; echo '{goal: g, <task>}' > $TASK`
    When the user runs `<environment> wb-run --cwd src --task $TASK <flag>`
    Then the record has:
      | executor | <executor> |

    Examples:
      | source          | repository       | environment       | task             | flag                 | executor  |
      | the user's file |                  |                   |                  |                      | aider     |
      | the repository  | executor: gemini |                   |                  |                      | gemini    |
      | the environment | executor: gemini | WB_EXECUTOR=codex |                  |                      | codex     |
      | the task        | executor: gemini | WB_EXECUTOR=codex | executor: claude |                      | claude    |
      | the flag        | executor: gemini | WB_EXECUTOR=codex | executor: claude | --executor workbuddy | workbuddy |

  Scenario Outline: A repository's file with <fault> is refused
    Given the user has run `printf '<text>\n' > .wb-exec.yaml`
    When the user runs `wb-dispatch --task $TASK`
    Then it exits 2 with INVALID_CONFIG, naming "<cause>"
    And stdout contains ".wb-exec.yaml"

    Examples:
      | fault                 | text                    | cause           |
      | a misspelt key        | timeuot: 5              | timeout         |
      | a duplicate key       | spares: 1\\nspares: 2   | line 2          |
      | a key for users only  | sandbox: off            | sandbox         |
      | leave to copy secrets | allow_sensitive: [.env] | allow_sensitive |

  Scenario: The copy that an executor can edit has no say
    When a job owning ".wb-exec.yaml" runs `echo 'ignore: [stray]' > .wb-exec.yaml; touch stray`
    Then the violations are "stray"

  Scenario: A file from PowerShell is read, and `off` is a word
    Given the user has run `printf 'sandbox: off\r\nsetup:\r\n' | iconv -t UTF-16 > $WB_EXEC_HOME/config.yaml`
    When a job owning "src" runs `touch src/new.txt`
    Then the record has:
      | confined | false |
