Feature: Merge

  Background:
    Given a repository

  Scenario: Committed work is merged with a merge commit, which git can take back
    Given a job owning "src" runs `echo edit >> src/app.txt`
    And the user has run `touch notes; git config merge.ff only`
    And the checkout is noted
    When the user runs `wb-worktree merge $JOB`
    Then it is refused with UNCOMMITTED for "src/app.txt"
    When the user runs `wb-worktree commit $JOB edit | wb-worktree merge`
    Then the checkout's status is "?? notes"
    And `git log --topo-order --format=%s | xargs` prints "Merge: The work is done edit Start"
    When the user runs `git reset -q --hard HEAD^`
    Then the checkout is as noted

  Scenario Outline: <obstacle> leaves the target untouched
    Given a worktree where someone ran `echo theirs | tee README.md > a.log; git add -f .; git commit -qm theirs`
    And the user has run `<command>`
    When the user runs `wb-worktree merge $JOB`
    Then it is refused with <code>
    And ".git/MERGE_HEAD" does not exist

    Examples:
      | obstacle                   | command                                            | code         |
      | A conflict                 | echo mine > README.md; git commit -qam mine        | CONFLICT     |
      | An edit to a tracked file  | echo mine >> src/app.txt                           | TARGET_DIRTY |
      | An ignored file in the way | echo mine > a.log                                  | TARGET_DIRTY |
      | A detached HEAD            | git checkout -q --detach                           | NO_BRANCH    |
      | A hook that refuses        | ln -s $(type -P false) .git/hooks/pre-merge-commit | REJECTED     |

  Scenario: Scope is judged on the commits, whatever the files say by now
    Given a job owning "src" runs `echo edit >> src/app.txt`
    And in the worktree someone runs `touch stray; git add .; git commit -qm all; git rm -q stray`
    When the user runs `wb-worktree merge $JOB`
    Then it is refused with NEEDS_HUMAN for "stray"
