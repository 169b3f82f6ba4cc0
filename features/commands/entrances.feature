Feature: Ways to start the tools

  Background:
    Given a repository

  Scenario: Every executable has help with an example
    Then `for tool in $(ls $PROJECT/bin); do $tool --help | grep -qi example || echo $tool; done` prints ""

  Scenario: A launcher works through a symbolic link, from a folder with modules of its own
    Given the user has run `ln -s $PROJECT/bin/wb-jobs $SCRATCH/wb-jobs; echo 'raise SystemExit(9)' | tee json.py wb.py`
    Then `$SCRATCH/wb-jobs` prints a record with:
      | jobs | [] |
    And "$WB_EXEC_HOME" does not exist

  Scenario: The command lines of wb-exec work through wb_exec.py
    Given an agent that runs `touch new.txt; report`
    And the file ".wb-exec/tasks/001.json":
      """
      {"goal": "g", "inputs": ["README.md"], "owned_paths": ["new.txt"], "acceptance": ["ls new.txt"]}
      """
    When the user has run:
      """
      wb_exec() { python $PROJECT/skills/wb-exec/scripts/wb_exec.py "$@"; }
      wb_exec doctor
      wb_exec dispatch --task .wb-exec/tasks/001.json --cwd $REPO --dry-run
      wb_exec run --task .wb-exec/tasks/001.json --cwd $REPO --timeout 600
      wb_exec dispatch --task .wb-exec/tasks/001.json --cwd $REPO --executor custom > ../job
      job=$(grep -o '[0-9a-f]\{12\}' ../job | head -1)
      wb_exec collect --job $job --wait
      wb_exec status --job $job
      wb_exec cancel --job $job
      wb_exec jobs
      """
    Then `wb-jobs` prints a record with:
      | jobs.*.status | ["done", "done"] |
    And `wb-jobs --limit 1` prints a record with:
      | jobs.# | 1 |

  Scenario: What wb-exec left in the state folder is passed over and left alone
    Given the user has run:
      """
      mkdir -p $WB_EXEC_HOME; cd $WB_EXEC_HOME; mkdir -p jobs/0123456789ab locks worktrees/0123456789ab
      echo '{"job_id": "0123456789ab", "status": "running", "pid": 1}' | tee jobs/0123456789ab/job.json > locks/a.json
      echo work > worktrees/0123456789ab/file
      cp -R . $SCRATCH/old
      """
    When a job owning "**" runs `touch new.txt`
    And the user has run `wb-worktree recover; wb-worktree gc --older-than 0d`
    Then `wb-jobs` prints a record with:
      | jobs.*.job_id | ["$JOB"] |
    And `for old in jobs/0123456789ab locks worktrees; do diff -r $SCRATCH/old/$old $WB_EXEC_HOME/$old 2>&1; done` prints ""

  Scenario: The doctor describes a usable executor
    Given the program "codebuddy":
      """
      echo 2.7.1
      """
    When the user runs `wb-doctor`
    Then the exit code is 0
    And the record has:
      | executor            | workbuddy          |
      | cli_version         | contains 2.7.1     |
      | is_git_repo         | true               |
      | state_root          | $WB_EXEC_HOME      |
      | available_executors | contains workbuddy |

  Scenario: The doctor says why an executor is unusable
    When the user runs `wb-doctor --executor codex`
    Then the exit code is 1
    And the record has:
      | ok        | false          |
      | cli_error | contains codex |
