Feature: Release applies the lifetime, and never drops work

  Background:
    Given a repository

  Scenario Outline: With nothing of its own, a worktree that is <lifetime> ends up <state>
    Given the user has run `echo inherited >> README.md`
    And a worktree made with "<lifetime>" where someone ran `mkdir __pycache__; touch __pycache__/a.pyc`
    When the user runs `wb-worktree release $JOB`
    Then stdout lacks "damaged"
    And the worktree is <state>

    Examples:
      | lifetime  | state    |
      | ephemeral | gone     |
      | managed   | released |
      | permanent | active   |

  Scenario Outline: A worktree with <work> is kept, even an ephemeral one
    Given a worktree made with "ephemeral" where someone ran `<command>`
    When the user runs `wb-worktree release $JOB`
    Then the worktree is active

    Examples:
      | work                             | command                                                        |
      | a change that is only staged     | echo x > new; git add new; rm new                              |
      | an edit hidden by a flag         | git update-index --assume-unchanged README.md; echo >README.md |
      | a commit that only a reflog has  | git commit -qm work --allow-empty; git checkout -q HEAD~       |
      | ignored output                   | mkdir build; touch build/out                                   |
      | a secret                         | echo KEY=1 > .env                                              |
      | a repository in a tracked folder | cd src; git init -q; git commit -qm work --allow-empty         |

  Scenario: A released worktree comes back with what it inherited, though the source has lost it
    Given the user has run `echo staged >> README.md; git add README.md; echo mine > notes; chmod 600 notes`
    And a worktree
    And the worktree is noted
    And the user has run `wb-worktree release $JOB; git reset -q --hard; rm notes`
    And git has pruned all that it can
    Then restoring brings back the worktree as noted

  Scenario: A kept worktree can be reviewed after the source has lost what it started from
    Given the user has run `echo mine > notes`
    And a worktree where someone ran `echo edit >> notes`
    And the user has run `rm notes`
    And git has pruned all that it can
    When the user runs `wb-worktree release $JOB | wb-worktree review`
    Then the record has:
      | changed_files | ["notes"]     |
      | patch         | contains edit |
