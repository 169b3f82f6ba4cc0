Feature: Agents work wherever a job can run

  Scenario Outline: In a subfolder of a repository
    Given a repository
    And the real CLI of <agent>, with a scripted model
    And a task to write "hello.txt"
    And the model will:
      | write  | hello.txt |
      | report |           |
    When the user runs `wb-run --task $TASK --cwd src`
    Then the job is ok
    And the changed files are "src/hello.txt"

    Examples:
      | agent     |
      | workbuddy |
      | codex     |
      | claude    |
      | aider     |
      | opencode  |
      | gemini    |
      | dsh       |

  Scenario Outline: In place, outside git, in a folder whose name looks like a pattern
    Given a folder outside git with an awkward name
    And the real CLI of <agent>, with a scripted model
    And a task to write "src/hello.txt"
    And the model will:
      | write  | src/hello.txt |
      | report |               |
    When the user runs `wb-run --task $TASK`
    Then the job is ok
    And the changed files are "src/hello.txt"
    And ".git" does not exist

    Examples:
      | agent     |
      | workbuddy |
      | codex     |
      | claude    |
      | aider     |
      | opencode  |
      | gemini    |
      | dsh       |
