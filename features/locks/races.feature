Feature: Claims hold under contention
  SPEC_RACE_ROUNDS and SPEC_DISJOINT_JOBS raise the sizes, as `make soak` does, and SPEC_SEED changes the timing.

  Background:
    Given a repository

  Scenario: Eight dispatches race for one path
    Then in every round of eight dispatches started up to 150 ms apart, exactly one gets the path

  Scenario: Disjoint jobs are dispatched at the same moment
    Then none of many simultaneous jobs on separate paths is refused, and each patch holds its own file
