"""Steps that dispatch many jobs at once. The environment sets how many."""

import os
import random

from pytest_bdd import then

from harness.records import parse

SEED = int(os.environ.get("SPEC_SEED", 1))
ROUNDS = int(os.environ.get("SPEC_RACE_ROUNDS", 2))
JOBS = int(os.environ.get("SPEC_DISJOINT_JOBS", 8))


def collect(world, dispatched):
    run = world.run("wb-collect --wait " + " ".join(record["job_id"] for record in dispatched))
    assert run.code == 0, run
    return run.records


@then("in every round of eight dispatches started up to 150 ms apart, exactly one gets the path")
def _(world):
    chance = random.Random(SEED)
    for number in range(ROUNDS):
        gate = f"round{number}"
        world.task({"goal": "g", "command": f"gate {gate}; touch src/new.txt", "owned_paths": ["src"]})
        spread = chance.choice([0, 0.02, 0.15])
        delays = [chance.uniform(0, spread) for _ in range(8)]
        run = world.run("".join(f"(sleep {delay:.3f}; wb-dispatch --task $TASK) & " for delay in delays) + "wait")
        assert sorted(record.get("error", "") for record in run.records) == ["", *["PATHS_LOCKED"] * 7], run
        world.gates.open(gate)
        collect(world, [record for record in run.records if record["ok"]])
        assert world.gates.arrivals(gate) == 1
        world.gates.close()


@then("none of many simultaneous jobs on separate paths is refused, and each patch holds its own file")
def _(world):
    for number in range(JOBS):
        world.task({"goal": "g", "command": f"gate; touch f{number}", "owned_paths": [f"f{number}"]}, f"T{number}")
    world.run("".join(f"wb-dispatch --task $T{n} --max-parallel {JOBS} >$T{n}.out & " for n in range(JOBS)) + "wait")
    dispatched = [parse(world.path(f"$T{number}.out").read_text())[0] for number in range(JOBS)]
    assert [record for record in dispatched if not record["ok"]] == []
    world.gates.wait(count=JOBS)
    world.gates.open()
    changed = {result["job_id"]: result["result"]["changed_files_git"] for result in collect(world, dispatched)}
    assert changed == {record["job_id"]: [f"f{number}"] for number, record in enumerate(dispatched)}
