Feature: A real migration as a batch

  Scenario: Formatting a package folder by folder gives the tree that one run of the formatter gives
    Given a repository with the source of the installed package "_pytest", and ruff
    And the user has run:
      """
      echo 'line-length = 72' > ruff.toml
      git add . && git commit -qm 'Choose a style'
      cp -R . $SCRATCH/once
      cd $SCRATCH/once && ruff format --no-cache .
      """
    When the user follows the recipe "A migration, one task per folder"
    Then the exit code is 0
    And `diff -r -x .git -x .ruff_cache . $SCRATCH/once` succeeds
    And `test $(git diff --name-only | wc -l) -gt 50` succeeds
    And `test $(wb-worktree list | grep -c '"delivered":true.*"verified":true') = $(git diff --name-only | xargs -n1 dirname | sort -u | wc -l)` succeeds
    And no claim is held
