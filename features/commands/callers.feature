Feature: The tools work whatever they inherit from their caller

  Background:
    Given a repository
    And the task:
      """
      {goal: g, command: mktemp && touch src/new.txt, owned_paths: [src]}
      """

  Scenario Outline: <circumstance>
    When the user runs `<command>`
    Then the job is ok

    Examples:
      | circumstance             | command                                                                        |
      | Relative folders         | cd ..; WB_EXEC_HOME=state TMPDIR=tmp wb-run --task $TASK --cwd repo            |
      | A missing TMPDIR         | TMPDIR=$SCRATCH/missing wb-run --task $TASK                                    |
      | Closed streams           | wb-run --task $TASK <&- >&- 2>&-; wb-collect $(ls ../state/jobs)               |
      | A deleted current folder | mkdir ../d; cd ../d; rmdir ../d; wb-run --task $TASK --cwd $REPO \| wb-collect |
      | Awkward folder names     | mv ../repo '../r:é "'; WB_EXEC_HOME='../s:é "' LC_ALL=C wb-run --task $TASK    |

  Scenario: A caller that ignores SIGCHLD does not hide git's failures
    Given the user has run `rm -rf .git`
    When the user runs `perl -e '$SIG{CHLD} = "IGNORE"; exec @ARGV' $(python -c 'import sys; print(sys.executable)') $PROJECT/lib/launch.py run --task $TASK`
    Then the job is ok

  Scenario: Output that cannot be written is a failure, said on stderr
    Given a system where `test -c /dev/full` works
    When the user runs `wb-jobs > /dev/full`
    Then the exit code is 1
    And stderr contains "cannot write to stdout"
