Feature: Tasks are read as people save them

  Background:
    Given a repository

  Scenario Outline: <saved>
    Given the task:
      """
      <text>
      """
    When the user runs `cat $TASK | <filter> > ../<file>; wb-dispatch --dry-run --task ../<file>`
    Then the record has:
      | dry_run | true          |
      | prompt  | contains Café |

    Examples:
      | saved                  | file   | text                                            | filter                            |
      | JSON with tabs         | t.json | {"goal": "Café", "command": "true"}             | tr ' ' '\\t'                      |
      | JSON with a BOM        | T.JSON | {"goal": "Café", "command": "true"}             | cat <(printf '\\357\\273\\277') - |
      | UTF-16 from PowerShell | t.json | {"goal": "Café", "command": "true"}             | iconv -f UTF-8 -t UTF-16          |
      | YAML with CRLF         | task   | goal: Café\n\ncommand: ls                       | perl -pe 's/$/\\r/ if /./'        |
      | Keys left empty        | t.yml  | goal: Café\ncommand: ls\nnotes:\ninputs:        | cat                               |
      | One string for a list  | t.yml  | {goal: Café, command: ls, inputs: README.md}    | cat                               |
      | $schema and x- keys    | t.yml  | {goal: Café, command: ls, $schema: s, x-a: [1]} | cat                               |

  Scenario: YAML text that looks like a number, a date or a boolean stays text
    Given the task:
      """
      goal: no
      command: touch 1.10 2027-01-02 no 010
      owned_paths: [1.10, 2027-01-02, no, 010]
      acceptance: [true]
      timeout: 60
      """
    When the user runs `wb-run --task $TASK`
    Then the job is ok

  Scenario Outline: A batch as <form>
    Given the task:
      """
      <text>
      """
    When the user runs `wb-dispatch --dry-run --task - < $TASK`
    Then the records have:
      | *.name | ["a", "b"] |

    Examples:
      | form           | text                                                                             |
      | a JSON array   | [{"name":"a","goal":"g","command":"ls"}, {"name":"b","goal":"g","command":"ls"}] |
      | JSON Lines     | {"name":"a","goal":"g","command":"ls"}\n\n{"name":"b","goal":"g","command":"ls"} |
      | YAML documents | ---\n{name: a, goal: g, command: ls}\n---\n{name: b, goal: g, command: ls}\n---  |

  Scenario: A dry run shows the call and leaves nothing behind
    Given the task:
      """
      {goal: The goal, context: The context, notes: The notes, inputs: [README.md], acceptance: [make check]}
      """
    And an agent that runs `report`
    When the user runs `wb-dispatch --dry-run --task $TASK`
    Then the record has:
      | argv.0 | $WB_CLI              |
      | prompt | contains The context |
      | prompt | contains The notes   |
      | prompt | contains README.md   |
      | prompt | contains make check  |
    And no job was started
    And there is no ref "refs/wb"
    And the checkout is unchanged
