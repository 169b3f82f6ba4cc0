Feature: The skill teaches commands that work
  A host follows skills/wb-exec word for word, so every command in it runs here.

  Background:
    Given a repository with:
      | src/greet.sh   | echo Hello, world                            |
      | tests/greet.sh | test "$(sh src/greet.sh Ada)" = "Hello, Ada" |
    And an agent that runs:
      """
      echo 'echo "Hello, ${1:-world}"' >src/greet.sh
      if grep -q "in a comment"; then echo '# $1 is the name' >>src/greet.sh; fi
      report
      """
    And the user has run `mkdir -p ~/.claude/skills && ln -s "$PROJECT/skills/wb-exec" ~/.claude/skills/`
    And the variable SKILL_DIR is "$HOME/.claude/skills/wb-exec"

  Scenario: From the doctor to a handoff and its undo, through a linked skill folder
    Given the checkout is noted
    When a host runs every command in "SKILL.md", in order
    Then the record has:
      | undone | ["src/greet.sh"] |
    And `grep -rh '^+[^+]' "$SCRATCH/diffs"` prints:
      """
      +echo "Hello, ${1:-world}"
      +# $1 is the name
      """
    And the checkout is as noted

  Scenario: The reference and the example task
    Given the variable WB is "$SKILL_DIR/../../bin"
    And the checkout is noted
    When a host runs every command in "reference.md", in order
    Then `wb-jobs` prints a record with:
      | jobs.*.status | ["done", "done", "done", "done"] |
    And the checkout is as noted

  Scenario: No outcome is left without advice
    Then the skill says what to do on every exit code and every reason for a person
