Feature: Only discard deletes undelivered work

  Background:
    Given a repository

  Scenario: It needs the word confirm, and then leaves nothing behind
    Given the user has run `echo inherited > notes`
    And a worktree where someone ran `echo work > new; mkdir locked; touch locked/a; chmod 500 locked`
    And the worktree is noted
    When the user runs `wb-worktree discard $JOB`
    Then it is refused with CONFIRM_REQUIRED
    And the worktree is as noted
    When the user runs `wb-worktree discard $JOB confirm`
    And the background work has ended
    Then the worktree is gone
    And there is no ref "refs/wb"
    And `git worktree list | wc -l | xargs` prints "1"
    And `find $WB_EXEC_HOME -name new -o -name locked -o -name notes` prints ""

  Scenario: Removal never follows a link out of the worktree
    Given the user has run `echo precious > $SCRATCH/guide.txt`
    And a worktree where someone ran `rm -r docs; ln -s $SCRATCH docs; ln -s $REPO source; ln -f $SCRATCH/guide.txt README.md`
    When the user runs `wb-worktree discard $JOB confirm`
    And the background work has ended
    Then "$SCRATCH/guide.txt" reads "precious"
    And the checkout is unchanged

  Scenario Outline: A job's branch <fate>
    Given a remote
    And a job owning "src" runs `echo edit >> src/app.txt`
    And in the worktree someone runs `<command>`
    When the user runs `wb-worktree discard $JOB confirm`
    Then there is <article> ref "refs/heads/wb-exec"

    Examples:
      | fate                                    | command                 | article |
      | goes with its worktree                  | true                    | no      |
      | stays once the user has committed to it | git commit -qam mine    | a       |
      | stays once it has been pushed           | git push -q origin HEAD | a       |

  Scenario: A branch that the user named stays, with its commits
    Given a worktree where someone ran `echo work > new`
    When the user runs `wb-worktree branch $JOB mine; wb-worktree commit $JOB work; wb-worktree discard $JOB confirm`
    Then `git show mine:new` prints "work"
