Feature: An archive frees the disk, and restore brings everything back, even after git gc

  Background:
    Given a repository

  Scenario Outline: <work>
    Given a worktree where someone ran `<command>`
    And the worktree is noted
    When the user has run `wb-worktree archive $JOB`
    And git has pruned all that it can
    Then restoring brings back the worktree as noted

    Examples:
      | work                          | command                                                                                        |
      | Commits, staging and edits    | echo a > a; git add a; git commit -qm a; echo b >> a; git add a; echo c >> a; rm -r docs       |
      | Permissions and empty folders | chmod 600 README.md; chmod 700 src; mkdir -p empty/too; ln -s /nowhere link; mkfifo pipe       |
      | Ignored output and a secret   | mkdir build; echo out > build/out; echo log > a.log; echo hunter2 > .env                       |
      | Index flags                   | git update-index --skip-worktree README.md; echo a >> README.md; touch b; git add -N b         |
      | Bytes that git would convert  | echo '* text' > .gitattributes; printf 'a\r\\n' > dos; printf 'readme\r\\n' > README.md        |
      | A nested repository           | git init -q inner; cd inner; touch a; git add a; git commit -qm a; touch b; git init -q ../src |
      | A cone of its own             | git sparse-checkout set src; echo a >> src/app.txt                                             |

  Scenario: An unfinished merge can be finished afterwards
    Given a worktree where someone ran:
      """
      echo a > README.md; git commit -qam a; other=$(git rev-parse HEAD); git reset -q --hard HEAD~
      echo b > README.md; git commit -qam b; git merge $other || true
      """
    And the worktree is noted
    When the user has run `wb-worktree archive $JOB`
    And git has pruned all that it can
    Then restoring brings back the worktree as noted
    And `cd $WORKTREE; git checkout -q --theirs .; git commit -qam merged; git show HEAD^2:README.md` prints "a"

  Scenario: Work in a submodule
    Given a submodule "sub"
    And a worktree where someone ran `cd sub; echo a > a; git add a; git commit -qm a; echo b >> a`
    And the worktree is noted
    When the user has run `wb-worktree archive $JOB`
    And git has pruned all that it can
    Then restoring brings back the worktree as noted

  Scenario: Git LFS content outlasts git lfs prune
    Given Git LFS tracks "*.bin"
    And a remote
    And the user has run `echo base > base.bin; git add .; git commit -qm base; git push -q origin main`
    And a worktree where someone ran `echo one > a.bin; git add .; git commit -qm one; echo two > a.bin`
    And the worktree is noted
    When the user has run `wb-worktree archive $JOB; git rm -q base.bin; git commit -qm gone; git push -q origin main`
    And git has pruned all that it can
    And the user has run `git lfs prune --force; rm -rf ../remote.git`
    Then restoring brings back the worktree as noted
    And `cd $WORKTREE; git checkout -q a.bin; cat a.bin` prints "one"

  Scenario: A source that has become sparse meanwhile does not narrow the worktree
    Given a worktree where someone ran `echo a >> docs/guide.txt`
    And the worktree is noted
    When the user has run `wb-worktree archive $JOB; git sparse-checkout set src`
    Then restoring brings back the worktree as noted
    And `git -C $WORKTREE config core.sparseCheckout` fails
