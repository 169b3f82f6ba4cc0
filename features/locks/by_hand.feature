Feature: People and scripts claim paths with wb-lock

  Background:
    Given a repository

  Scenario: A claim is held from acquire to release
    Given the user has run `wb-lock acquire src`
    And its id is kept as CLAIM
    Then `wb-lock list | grep $CLAIM` succeeds
    When a job owning "src/app.txt" is dispatched
    Then it exits 4 with PATHS_LOCKED
    When the user runs `wb-lock release $CLAIM && wb-lock check src`
    Then the exit code is 0

  Scenario: A claim with a time to live runs out
    When the user runs `wb-lock acquire --ttl 0.3 src && wb-lock run --wait src -- touch ran`
    Then the exit code is 0
    And "ran" exists

  Scenario: A command runs under a claim, with its own streams and exit code
    When the user runs `echo in | wb-lock run src -- sh -c 'cat; wb-lock check src >/dev/null; exit 4$?'`
    Then the exit code is 44
    And stdout contains "in"
    And no claim is held

  Scenario: A command does not run on claimed paths
    Given a job owning "src" is held
    When the user runs `wb-lock run src/auth -- touch ran`
    Then it exits 4 with PATHS_LOCKED
    And "ran" does not exist
    When the user runs `wb-lock release $JOB`
    Then `wb-lock check src` fails

  Scenario: Killing the holder frees the paths
    When the user starts `wb-lock run src -- gate`
    And the job has reached the gate
    And the user sends it SIGKILL
    And that command ends
    Then sooner or later `wb-lock check src` succeeds

  Scenario: Releasing an unknown claim is an error
    When the user runs `wb-lock release 0123456789ab`
    Then it exits 2 with NOT_FOUND
