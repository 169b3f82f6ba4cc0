Feature: Ignored files are copied only when .worktreeinclude names them, and secrets never

  Background:
    Given a repository
    And the user has run `mkdir build; echo data > build/data; echo other > build/other; echo log > é.log`

  Scenario Outline: .worktreeinclude written <how>
    Given the user has run `<command> > .worktreeinclude`
    When a worktree made with "head"
    Then `cd $WORKTREE; cat build/* *.log | xargs` prints "data log"

    Examples:
      | how                     | command                                                   |
      | with patterns           | printf '# data\\nbuild/*\\n!build/other\\n*.log\\n'       |
      | with a BOM and CRLF     | printf '\xef\xbb\xbf./build/data\r\\né.log\r\\n'          |
      | in UTF-16 by PowerShell | iconv -f UTF-8 -t UTF-16 <<< $'build\x5cdata\r\\né.log\r' |

  Scenario: An included file never enters a patch, even once it is no longer ignored
    Given the user has run `echo build/data > .worktreeinclude`
    And a worktree where someone ran `echo generated >> build/data; : > .gitignore`
    When the user runs `wb-worktree review $JOB`
    Then the record has:
      | changed_files | [".gitignore"] |
    And no git object holds "generated"

  Scenario: Secrets stay out of the worktree and the object store, even when named
    Given the user has run:
      """
      echo '*' > .worktreeinclude; echo .env >> .gitignore; echo example > .env.example
      mkdir -p .kube src/.docker
      for name in .env .env.local src/id_rsa build/tls.key credentials.json .kube/config src/.docker/config.json; do echo hunter2 > $name; done
      printf -- '-----BEGIN PRIVATE KEY-----\nhunter2\n' > deploy; git add -N .env.local
      """
    When a worktree
    Then the record has:
      | withheld | [".env", ".env.local", ".kube/config", "build/tls.key", "credentials.json", "deploy", "src/.docker/config.json", "src/id_rsa"] |
    And "$WORKTREE/.env.example" exists
    And `grep -r hunter2 $WB_EXEC_HOME` fails
    And no git object holds "hunter2"

  Scenario: Only the user's own config lets a secret be copied, and git still never sees it
    Given the user has run `echo hunter2 > .env; echo 'allow_sensitive: [.env]' > .wb-exec.yaml`
    When the user runs `wb-worktree create`
    Then it exits 2 with INVALID_CONFIG, naming "allow_sensitive"
    Given the user has run `mkdir -p $WB_EXEC_HOME; mv .wb-exec.yaml $WB_EXEC_HOME/config.yaml`
    When a worktree where someone ran `grep hunter2 .env; touch new`
    And the user has run `wb-worktree commit $JOB message; wb-worktree handoff $JOB`
    Then no git object holds "hunter2"
