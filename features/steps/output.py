"""Steps that check what the last command printed, and what another command shows."""

from pytest_bdd import then
from pytest_bdd.parsers import re

from harness.records import field, matches


def check_fields(world, value, rows):
    """Rows of dotted path and expected value, with no heading: see harness.records.field and matches."""
    for path, expected in rows:
        actual = field(value, path)
        assert matches(actual, world.expand(expected)), f"{path} is {actual!r}, not {expected}\n{world.last}"


@then(re(r"the exit code is (?P<code>-?\d+)"))
def _(world, code):
    assert world.last.code == int(code), world.last


@then(re(r'it exits (?P<code>\d) with (?P<error>[A-Z_]+)(?:, naming "(?P<text>.*)")?'))
def _(world, code, error, text):
    record = world.last.record
    assert (world.last.code, record.get("error")) == (int(code), error), world.last
    assert world.expand(text or "") in f"{record['message']} {record['hint']}", world.last


@then("the record has:")
def _(world, datatable):
    check_fields(world, world.last.record, datatable)


@then("the records have:")
def _(world, datatable):
    """Paths start at the list of records: `#`, `0.status`, `*.name`."""
    check_fields(world, world.last.records, datatable)


@then(re(r'the record named "(?P<name>[^"]+)" has:'))
def _(world, name, datatable):
    (record,) = (record for record in world.last.records if record.get("name") == name)
    check_fields(world, record, datatable)


@then(re(r"`(?P<line>.+)` prints a record with:"))
def _(world, line, datatable):
    check_fields(world, world.probe(line).record, datatable)


@then(re(r'(?P<stream>stdout|stderr) (?P<expected>contains|lacks) "(?P<text>.+)"'))
def _(world, stream, expected, text):
    assert matches(getattr(world.last, stream), f"{expected} {world.expand(text)}"), world.last


@then(re(r'`(?P<line>.+)` prints(?: "(?P<text>.*)"|:)'))
def _(world, line, text, docstring=None):
    run = world.probe(line)
    assert run.stdout.rstrip("\n") == world.expand(text if docstring is None else docstring), run


@then(re(r"`(?P<line>.+)` (?P<outcome>succeeds|fails)"))
def _(world, line, outcome):
    run = world.probe(line)
    assert (run.code == 0) == (outcome == "succeeds") and run.code != 127, run
