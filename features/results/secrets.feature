Feature: Secrets stay out of worktrees, patches and git's object store

  Background:
    Given a repository

  Scenario: The user's untracked secrets are not copied
    Given the user has run `echo hunter2 | tee .env src/.env.local id_rsa server.pem; echo KEY= > .env.example`
    When a job owning "**" with "--from working-state" runs `ls -A . src > seen`
    Then the job is ok
    And `grep -e env -e rsa -e pem $WORKTREE/seen` prints ".env.example"
    And no git object holds "hunter2"

  Scenario: A secret that the executor writes needs a person
    When a job owning "**" runs `touch new.txt; echo hunter$((1 + 1)) > .env`
    Then the job needs a person for "sensitive_files"
    And the record has:
      | result.sensitive_files | [".env"] |
    And "$PATCH" lacks "hunter2"
    And no git object holds "hunter2"

  Scenario: Un-ignoring the user's files in place does not pull them in
    Given the user has run `echo .env >> .gitignore; git commit -qam ignore; echo hunter2 | tee .env private.log`
    When a job owning "**" with "--worktree off" runs `: > .gitignore`
    Then the changed files are ".gitignore"
    And no git object holds "hunter2"

  Scenario: Keys are known in the forms that tools export them in, and code that quotes one is not a key
    When a job owning "**" runs:
      """
      key='-----BEGIN PRIVATE KEY-----'
      printf '%s\n' 'Bag Attributes' "$key" hunter2 > exported
      printf '%s\n' '-----BEGIN CERTIFICATE-----' "$key" hunter2 > bundle
      printf '{\n  "type": "service_account", "private_key": "%s hunter2"}' "$key" > project-1a2b.json
      echo hunter2 | tee .envrc gcp-credentials.json terraform.tfstate.backup
      echo "HEADER = '$key'" > pem.py
      """
    Then the changed files are "pem.py"
    And the record has:
      | result.sensitive_files.# | 6 |
    And no git object holds "hunter2"

  Scenario: A tracked certificate can be moved
    Given the user has run `echo public > docs/ca.crt; git add docs; git commit -qm Certificate`
    When a job owning "**" runs `mv docs manual`
    Then the job is ok
    And the changed files are "docs/ca.crt, docs/guide.txt, manual/ca.crt, manual/guide.txt"

  Scenario: A secret is not taken for a moved file just because another file has the same content
    Given the user has run `echo same | tee notes .env`
    When a job owning "src" with "--worktree off" runs `touch src/new.txt`
    Then the job is ok
    And the changed files are "src/new.txt"
