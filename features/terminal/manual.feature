Feature: The manual of commands is complete and current

  Scenario: Commands and flags
    Then the manual gives every command with just the flags of its help, and explains each flag

  Scenario: Codes and variables
    Then the manual gives every error code with its exit code
    And the manual gives every variable of wb
