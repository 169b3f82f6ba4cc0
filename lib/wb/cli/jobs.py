"""wb-jobs."""

from __future__ import annotations

from typing import Any

from wb import locks
from wb.bell import Bell
from wb.cli.command import Arguments, Command, Parser, count
from wb.cli.output import Output
from wb.jobs import history


def _listing(limit: int) -> dict[str, Any]:
    return {"ok": True, "claims": locks.Queue().read().holders(None), "jobs": history.latest(limit)}


def run(arguments: Arguments, out: Output) -> None:
    shown = _listing(arguments.limit)
    if not arguments.watch:
        out.record(shown)
        return
    out.update(shown, changed=True)
    with Bell() as bell:
        while True:
            bell.wait(timeout=1)  # elapsed times move on even when nothing rings
            earlier, shown = shown, _listing(arguments.limit)
            out.update(shown, changed=shown != earlier)


def _flags(parser: Parser) -> None:
    parser.add_argument("--limit", type=count(0), default=20, metavar="N", help="how many jobs to list (default 20)")
    parser.add_argument("--watch", action="store_true", help="keep the list up to date until interrupted")


COMMANDS = {"": Command("list the claims and the latest jobs, changing nothing", "wb-jobs --limit 5", run, _flags)}
