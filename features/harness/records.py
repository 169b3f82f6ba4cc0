"""Reading what the tools print: records, their schemas and their fields."""

import functools
import json
from pathlib import Path

from jsonschema import Draft202012Validator
from referencing import Registry, Resource

SCHEMAS = Path(__file__).resolve().parents[2] / "schemas"
ABSENT = "(absent)"


@functools.cache
def validator(kind):
    schemas = {path.name: json.loads(path.read_text()) for path in SCHEMAS.glob("*.schema.json")}
    registry = Registry().with_resources((name, Resource.from_contents(schema)) for name, schema in schemas.items())
    return Draft202012Validator(schemas[f"{kind}.schema.json"], registry=registry)


def kind_of(record):
    if "error" in record and "ok" in record:
        return "error"
    if "protocol" in record:
        return "result"
    return "worktree" if {"id", "state", "lifetime"} <= record.keys() else None


def parse(stdout):
    """The JSON objects among these lines, each checked against its schema."""
    records = []
    for line in stdout.split("\n"):
        if line.startswith('{"') and line.endswith("}"):
            records.append(record := json.loads(line))
            if kind := kind_of(record):
                validator(kind).validate(record)
    return records


def field(value, path):
    """The value at a dotted path. In a list, a number is an index, `#` the length and `*` every item."""
    if not path:
        return value
    key, _, rest = path.partition(".")
    if isinstance(value, list):
        if key == "*":
            return [field(item, rest) for item in value]
        if key == "#":
            return len(value)
        return field(value[int(key)], rest) if int(key) < len(value) else ABSENT
    return field(value[key], rest) if isinstance(value, dict) and key in value else ABSENT


def matches(actual, expected):
    """Whether a value is as a table cell says: JSON, plain text, `contains TEXT`, `lacks TEXT` or `(absent)`."""
    verb, _, text = expected.partition(" ")
    if verb in ("contains", "lacks"):
        shown = actual if isinstance(actual, str) else json.dumps(actual, ensure_ascii=False)
        return actual is not ABSENT and (text in shown) == (verb == "contains")
    if actual == expected:
        return True
    try:
        wanted = json.loads(expected)
    except ValueError:
        return False
    return actual == wanted and isinstance(actual, bool) == isinstance(wanted, bool)
