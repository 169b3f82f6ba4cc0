Feature: Setup commands prepare a worktree, once they are trusted

  Background:
    Given a repository
    And the file ".wb-exec.yaml":
      """
      setup:
        - echo ready > generated.txt; echo locked >> README.md; mkdir -p build; touch build/tool
      """

  Scenario: A repository's commands do not run until they are trusted
    When a job owning "src" runs `touch src/new.txt`
    Then it exits 6 with UNTRUSTED, naming "wb-worktree trust"
    And no job was started

  Scenario: What setup writes is there for the job and its acceptance, and is no part of the patch
    Given the user has run `wb-worktree trust`
    And the task:
      """
      {goal: g, command: cp generated.txt src/new.txt, owned_paths: [src], acceptance: [ls build/tool generated.txt]}
      """
    When the user runs `wb-run --task $TASK`
    Then the job is ok
    And the changed files are "src/new.txt"
    When the user runs `wb-worktree handoff $JOB`
    Then `git status --porcelain | xargs` prints "?? .wb-exec.yaml ?? src/new.txt"

  Scenario: Trust ends when the text changes
    Given the user has run `wb-worktree trust; echo '  - touch more' >> .wb-exec.yaml`
    When a job owning "src" runs `touch src/new.txt`
    Then it exits 6 with UNTRUSTED

  Scenario: The user's own setup needs no trust, and its failure stops the job
    Given the user has run `rm .wb-exec.yaml`
    And the file "$WB_EXEC_HOME/config.yaml":
      """
      setup: [echo no compiler $((6 * 7)); exit 1]
      """
    When a job owning "src" runs `touch $SCRATCH/ran`
    Then the job ends as failed
    And the record has:
      | result.blockers | contains no compiler 42 |
    And "$SCRATCH/ran" does not exist

  Scenario: Running jobs have ten ports and a temporary folder each
    Given the user has run `rm .wb-exec.yaml`
    And a job owning "src" is held after `echo $WB_PORT $TMPDIR > $SCRATCH/one`
    And a job owning "docs" is held after `echo $WB_PORT $TMPDIR > $SCRATCH/two`
    When the user runs:
      """
      read port1 tmp1 < $SCRATCH/one; read port2 tmp2 < $SCRATCH/two
      (( port1 >= 1024 && (port1 - port2) ** 2 >= 100 )) && [[ -d $tmp1 && -d $tmp2 && $tmp1 != $tmp2 ]]
      """
    Then the exit code is 0
