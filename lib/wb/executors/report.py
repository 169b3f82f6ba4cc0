"""The report: its schema as the CLIs want it, and finding it in an answer."""

from __future__ import annotations

import json
import re
from typing import Any

from wb.executors.reader import ANSWER_LIMIT

_KEYS = ("summary", "changed_files", "tests", "blockers", "notes")
_MOST_TRIES = 2000
_DEPTH = 4  # report, tests, one test, its fields


def schema_path() -> str:
    from wb.state import resource

    return resource("schemas", "report.schema.json")


def schema_text() -> str:
    """The schema on one line, without the `$schema` key, which some CLIs refuse."""
    with open(schema_path(), encoding="utf-8") as file:
        schema = json.load(file)
    del schema["$schema"]
    return json.dumps(schema, separators=(",", ":"))


def find_report(answer: Any) -> Any:
    """The report in an answer, which is an object or else text with one in it, perhaps fenced or amid prose."""
    if isinstance(answer, str):
        answer = _last_report_in(answer[-ANSWER_LIMIT:])
    if not isinstance(answer, dict):
        return None
    return _tidy({key: answer[key] for key in _KEYS if key in answer}, _DEPTH)


def _last_report_in(text: str) -> Any:
    decoder = json.JSONDecoder(strict=False)  # models put raw line breaks into strings
    starts = [match.start() for match in re.finditer(r'\{\s*"', text)]
    for start in reversed(starts[-_MOST_TRIES:]):
        try:
            found, _ = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            continue
        if "summary" in found:
            return found
    return None


def _tidy(value: Any, depth: int) -> Any:
    """Drop the nulls that stand for absent keys, and whatever could not be written out again as JSON in UTF-8."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if depth > 1 and isinstance(value, dict):
        return {_tidy(key, 0): _tidy(item, depth - 1) for key, item in value.items() if item is not None}
    if depth > 1 and isinstance(value, list):
        return [_tidy(item, depth - 1) for item in value]
    return value if isinstance(value, int) else None
