"""Steps that open state which another version of wb wrote."""

import json

from pytest_bdd import given, then
from pytest_bdd.parsers import re

from harness import checkouts
from stored_state import fixture


def held(world):
    """Locks aside, which hold nothing."""
    stored = {path: content for path, content in world.files(world.state).items() if "mutex" not in path}
    return stored, world.files(), world.git("for-each-ref")


@given(re(r"the state and the repository that format (?P<format>\d+) left"))
def _(world, format):
    fixture.unpack(world, format)


@given("a newer wb has written every record", target_fixture="newer")
def _(world):
    checkouts.settle(world)
    for file in world.state.rglob("*.json"):
        file.write_text(json.dumps(json.loads(file.read_text()) | {"format": 1000}))
    return held(world)


@then("all that it wrote is left alone")
def _(world, newer):
    checkouts.settle(world)
    assert held(world) == newer


@then(re(r"each of these exits 1 with (?P<error>[A-Z_]+):"))
def _(world, error, docstring):
    for line in docstring.splitlines():
        run = world.probe(line)
        assert (run.code, run.record.get("error")) == (1, error) and "upgrade wb" in run.record["hint"], run
