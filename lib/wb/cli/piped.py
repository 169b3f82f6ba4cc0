"""Which jobs or worktrees a command is about: those on its command line, or the records piped to it."""

from __future__ import annotations

import json
import os
import sys

from wb.cli.command import Arguments, usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from wb.cli.output import Output

_LONGEST_RECORD = 256 << 20


def subjects(arguments: Arguments, out: Output) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each id or prefix with the record that it came in, as soon as it arrives. Error records are passed on."""
    if given := [*arguments.job, *arguments.words]:
        yield from ((id, {}) for id in given)
        return
    empty = True
    for record in () if os.isatty(0) or not sys.stdin else _records(arguments.program):
        empty = False
        id = record.get("job_id") or record.get("id")
        if isinstance(record.get("error"), str):
            out.error(record)
        elif isinstance(id, str):
            yield id, record
        else:
            out.error(usage(arguments.program, "a record on stdin has neither job_id nor id").record())
    if empty:
        raise usage(arguments.program, "no id was given, and nothing came on stdin")


def _records(program: str) -> Iterator[dict[str, Any]]:
    """A record a line, or as jq lays it out; a bare id also does."""
    lines: list[str] = []
    while raw := sys.stdin.buffer.readline(_LONGEST_RECORD):
        line = raw.decode("utf-8-sig", errors="replace").rstrip()
        if not lines and line.strip('" ').isalnum():
            yield {"id": line.strip('" ')}
        elif line == "{" or (lines and line != "}"):
            lines.append(line)
        elif line:
            text, lines = "".join([*lines, line]), []
            try:
                record = json.loads(text)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                raise usage(program, f"stdin has a line that is not a record: {text[:80]!r}")
            yield record
    if lines:
        raise usage(program, "stdin ends in the middle of a record")
