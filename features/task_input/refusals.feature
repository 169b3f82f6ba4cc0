Feature: A bad task is refused with its cause, before anything starts

  Background:
    Given a repository

  Scenario Outline: <fault>
    Given the task:
      """
      <text>
      """
    When the user runs `WB_EXECUTOR=shell wb-dispatch --task $TASK`
    Then it exits 2 with INVALID_TASK, naming "<cause>"
    And no job was started

    Examples:
      | fault                 | text                                              | cause       |
      | No goal               | {"command": "ls"}                                 | goal        |
      | A blank goal          | {"goal": " ", "command": "ls"}                    | goal        |
      | A misspelt key        | {"goal": "g", "ownedpath": []}                    | owned_paths |
      | A wrong type          | {"goal": "g", "timeout": "soon"}                  | timeout     |
      | A number that is none | {"goal": "g", "command": "ls", "timeout": NaN}    | timeout     |
      | A missing input       | {"goal": "g", "command": "ls", "inputs": ["nil"]} | nil         |
      | A NUL in a command    | {"goal": "g", "command": "a\\u0000b"}             | command     |
      | Nothing for the shell | {"goal": "g"}                                     | command     |
      | A duplicate JSON key  | {"goal": "a", "goal": "b"}                        | goal        |
      | A duplicate YAML key  | goal: a\nnotes: n\ngoal: b                        | line 3      |
      | Broken JSON           | {"goal": "a",\n"notes": [}                        | line 2      |
      | An empty list         | []                                                | task        |
      | An empty file         |                                                   | task        |

  Scenario: Bytes that are not text
    When the user runs `printf 'goal: caf\351\n' | wb-dispatch --task -`
    Then it exits 2 with INVALID_TASK, naming "UTF-8"

  Scenario Outline: Past the limit of <limit>
    When the user runs `python -c '<program>' > ../task; ulimit -v 1000000; wb-dispatch --task ../task`
    Then it exits 2 with INVALID_TASK, naming "<limit>"

    Examples:
      | limit     | program                                                                                       |
      | 8 MiB     | print("goal: " + "x" * 2**23)                                                                 |
      | 32 levels | print("[" * 100000 + "]" * 100000)                                                            |
      | 32 levels | print("x-a: " + "[" * 100000 + "]" * 100000)                                                  |
      | 10,000    | print("""{"goal": "g"}\\n""" * 10001)                                                         |
      | 10,000    | import json; print(json.dumps({"goal": "g", "owned_paths": [f"p{n}" for n in range(10001)]})) |

  Scenario: An endless file
    When the user runs `ulimit -v 1000000; wb-dispatch --task /dev/zero`
    Then it exits 2 with INVALID_TASK, naming "8 MiB"

  Scenario: YAML aliases that multiply, or never end
    When the user runs:
      """
      { echo 'goal: g'; echo 'x-0: &a0 [x]'
        for n in $(seq 25); do p="*a$((n - 1))"; echo "x-$n: &a$n [$p, $p, $p, $p, $p]"; done; } > ../task
      ulimit -v 1000000; wb-dispatch --task ../task
      """
    Then it exits 2 with INVALID_TASK
    When the user runs `echo '{goal: g, command: ls, x-a: &a [*a]}' | wb-dispatch --task -`
    Then it exits 2 with INVALID_TASK
