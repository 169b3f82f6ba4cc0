Feature: Push

  Background:
    Given a repository
    And a remote

  Scenario: It needs a branch, and sends that alone
    Given the user has run `echo mine > notes; git tag -am tag v1; git config push.followTags true`
    And a worktree where someone ran `touch new; git add new; git commit -qm new`
    When the user runs `wb-worktree push $JOB`
    Then it is refused with NO_BRANCH
    When the user runs `wb-worktree branch $JOB topic | wb-worktree push`
    Then the record has:
      | branch | topic  |
      | remote | origin |
    And `git -C ../remote.git for-each-ref --format='%(refname:short) %(subject)' | xargs` prints "main Start topic new"

  Scenario: A remote's relative path starts from the user's checkout
    Given the user has run `git remote set-url origin ../remote.git`
    And a worktree where someone ran `git switch -qc topic; touch new; git add new; git commit -qm new`
    When the user runs `wb-worktree push $JOB`
    Then `git -C ../remote.git log -1 --format=%s topic` prints "new"

  Scenario: It never forces, whatever the user's config says
    Given a worktree where someone ran `git switch -qc topic; touch new; git add new; git commit -qm new`
    And the user has run `git commit -qm theirs --allow-empty; git push -q origin main:topic`
    And the user has run `git config remote.origin.push '+refs/heads/*:refs/heads/*'`
    When the user runs `wb-worktree push $JOB`
    Then it is refused with REJECTED
    And `git -C ../remote.git log -1 --format=%s topic` prints "theirs"

  Scenario: A result that needs a person is pushed only when accepted
    Given a job owning "src" runs `touch stray`
    When the user runs `wb-worktree commit $JOB stray > /dev/null; wb-worktree push $JOB`
    Then it is refused with NEEDS_HUMAN for "stray"
    And `git ls-remote origin | grep wb-exec` fails
    When the user runs `wb-worktree push $JOB --accept out_of_scope_writes`
    Then `git ls-remote origin | grep wb-exec` succeeds

  Scenario Outline: A secret in the history is not pushed: <name>
    Given a worktree where someone ran:
      """
      git switch -qc topic; printf -- '<content>' > <name>; git add .; git commit -qm oops
      git rm -q <name>; touch new; git add .; git commit -qm tidy
      """
    When the user runs `wb-worktree push $JOB`
    Then it is refused with NEEDS_HUMAN for "<name>"

    Examples:
      | name   | content                        |
      | .env   | KEY=1                          |
      | deploy | -----BEGIN PRIVATE KEY-----\\n |
      | key.json | {"type": "service_account", "private_key": "-----BEGIN PRIVATE KEY-----"} |

  Scenario: Pushing commits that hold inherited edits comes with a warning
    Given the user has run `echo mine > notes`
    And a worktree where someone ran `git switch -qc topic; touch new; git add .; git commit -qm all`
    When the user runs `wb-worktree push $JOB`
    Then the record has:
      | warnings.0 | contains inherited from the source checkout: notes |
