Feature: Every way of installing gives tools that run the main job
  Each is done outside the project's checkout, with an empty home folder. $SCRATCH/wb is a git repository of the source.

  Background:
    Given a repository
    And the task:
      """
      goal: The app is greeted
      command: echo hello >> src/app.txt
      owned_paths: src
      acceptance: grep hello src/app.txt
      """

  Scenario Outline: <way>
    When a user who is not root runs `<command>`
    Then the exit code is 0
    When a user who is not root runs:
      """
      rm -rf $SCRATCH/wb
      wb-dispatch --task $TASK | wb collect --wait | wb-worktree handoff --verify
      """
    Then the record has:
      | delivered | ["src/app.txt"] |
      | verified  | true            |
    And the lines of "src/app.txt" are "app hello"
    And `find $HOME/.wb-exec -maxdepth 0 -perm 700 | grep .` succeeds

    Examples:
      | way                  | command                                                       |
      | pip, from a wheel    | python3 -m venv ~/.local; pip install -q $KIT/wb-*.whl        |
      | pip, from a git URL  | python3 -m venv ~/.local; pip install -q git+file://$SCRATCH/wb             |
      | pipx, from a git URL | pipx install git+file://$SCRATCH/wb                           |
      | uv, from a git URL   | uv tool install git+file://$SCRATCH/wb                        |

  Scenario: npm, from a tarball, names the one command that is still needed
    Given node is installed
    And npm is installed
    When a user who is not root runs:
      """
      npm install --silent --offline --global --prefix ~/.local $KIT/wb-exec-*.tgz
      wb-run --task $TASK
      """
    Then it exits 1 with MISSING_DEPENDENCY, naming "lib/setup.sh"
    When a user who is not root runs:
      """
      eval "$(wb-doctor | jq -r .hint)"
      wb-run --task $TASK | wb-worktree handoff
      """
    Then the exit code is 0
    And the lines of "src/app.txt" are "app hello"

  Scenario: The wheel holds the schemas and the skill, and has the bundle's version
    When a user who is not root runs:
      """
      python3 -m venv ~/.local; pip install -q $KIT/wb-*.whl
      cd ~/.local/lib/python*/site-packages
      diff -r wb/schemas $SCRATCH/wb/schemas
      diff -r -x __pycache__ wb/skills $SCRATCH/wb/skills
      version=$(jq -r .version $SCRATCH/wb/package.json)
      test -d wb-$version.dist-info
      test "$(wb --version)" = "wb $version"
      for tool in $(ls $SCRATCH/wb/bin); do $tool --help > /dev/null; done
      cd $REPO; python ~/.local/lib/python*/site-packages/wb/skills/wb-exec/scripts/wb_exec.py run --task $TASK
      """
    Then the exit code is 0
    And the record has:
      | result.verified | true |

  Scenario: The README's way, with the demo
    When a user who is not root follows "Install" in the README, in a clone
    Then the exit code is 0
    And stdout contains "your checkout is exactly as it was at the start"
    When a user who is not root runs `wb-run --task $TASK`
    Then the job is ok
