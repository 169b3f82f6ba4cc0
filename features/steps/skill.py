"""Steps that follow the skill as a host would."""

import re as regex

from pytest_bdd import then, when
from pytest_bdd.parsers import re

from harness.world import PROJECT

SKILL = PROJECT / "skills/wb-exec"


@when(re(r'a host runs every command in "(?P<name>[^"]+)", in order'))
def _(world, name):
    """Each block has to succeed, with JOB and TOKEN taken from what the earlier ones printed."""
    blocks = regex.findall(r"^```\w*\n(.*?)^```", (SKILL / name).read_text(), regex.M | regex.S)
    assert blocks
    for number, block in enumerate(blocks):
        run = world.must(f'set -uo pipefail\n{block}echo "${{WB-}}" >"$SCRATCH/WB"')
        world.env["WB"] = world.path("$SCRATCH/WB").read_text().strip()
        for record in run.records:
            if "patch" in record:
                world.env["TOKEN"] = record["token"]
        world.write(f"$SCRATCH/diffs/{number}", world.git("diff"))


@then("the skill says what to do on every exit code and every reason for a person")
def _():
    text = (SKILL / "SKILL.md").read_text()
    first_cells = " ".join(regex.findall(r"^\| (.+?) \|", text, regex.M)).replace("`", "").replace(",", "").split()
    assert {*"01234567", *_reasons()} <= set(first_cells)
    assert len(text.splitlines()) < 150


def _reasons():
    schema = (PROJECT / "schemas/result.schema.json").read_text()
    (listed,) = regex.findall(r'\[([^][]*"out_of_scope_writes"[^][]*)\]', schema)
    return regex.findall(r'"(\w+)"', listed)
