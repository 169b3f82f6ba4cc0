"""wb-status."""

from __future__ import annotations

from wb.cli import piped
from wb.cli.command import Arguments, Command, job_ids
from wb.cli.output import Output
from wb.jobs import record


def run(arguments: Arguments, out: Output) -> None:
    for id, _ in piped.subjects(arguments, out):
        with out.reporting():
            out.record({"ok": True, **record.load(id).progress()})


COMMANDS = {"": Command("say how a job stands, without waiting", "wb-status 3f9c1a7b", run, job_ids)}
