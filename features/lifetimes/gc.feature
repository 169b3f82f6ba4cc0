Feature: gc removes only what was delivered or is empty

  Background:
    Given a repository

  Scenario: A delivered worktree goes once it is old enough, and a dry run only says so
    Given a worktree where someone ran `touch new`
    And the user has run `wb-worktree handoff $JOB`
    When the user runs `wb-worktree gc; wb-worktree gc --older-than 0s --dry-run`
    Then the records have:
      | *.removed | [[], ["$JOB"]] |
    And the worktree is archived
    When the user runs `wb-worktree gc --older-than 0s`
    Then the worktree is gone
    And there is no ref "refs/wb"
    And the checkout is unchanged

  Scenario Outline: A worktree stays that <has>
    Given a worktree where someone ran `<work>`
    And the user has run `<then>`
    When the user runs `wb-worktree gc --older-than 0s`
    Then the record has:
      | removed | [] |

    Examples:
      | has                                  | work                                                        | then                                                      |
      | was archived undelivered             | touch new                                                   | wb-worktree archive $JOB                                  |
      | has changed since its delivery       | touch new                                                   | wb-worktree handoff $JOB --keep; touch $WORKTREE/more     |
      | had its delivery undone              | touch new                                                   | wb-worktree handoff $JOB; wb-worktree undo $JOB           |
      | holds ignored output                 | touch new results.log                                       | wb-worktree handoff $JOB                                  |
      | was archived with a commit set aside | git commit -qm a --allow-empty; git reset HEAD~             | wb-worktree archive $JOB                                  |
      | an editor saved into once archived   | touch new                                                   | wb-worktree handoff $JOB; mkdir $WORKTREE; : >$WORKTREE/a |
      | has a staged change that merge left  | touch a; git add a; git commit -qm a; : >b; git add b; rm b | wb-worktree merge $JOB                                    |

  Scenario: What a shell wrote in a worktree after its delivery is kept, and comes back
    Given a worktree where someone ran `touch new`
    And the user starts `cd $WORKTREE; gate; echo late > late`
    And the job has reached the gate
    And the user has run `wb-worktree handoff $JOB; wb-worktree recover`
    When the gate opens
    And that command ends
    And the user runs `wb-worktree gc --older-than 0s; wb-worktree restore $JOB`
    Then "$WORKTREE/late" reads "late"
