"""wb-cancel."""

from __future__ import annotations

from wb.cli.collect import named_jobs
from wb.cli.command import Arguments, Command, job_ids
from wb.cli.output import Output
from wb.jobs import control


def run(arguments: Arguments, out: Output) -> None:
    jobs = named_jobs(arguments, out)
    control.cancel(jobs)
    for job in jobs:
        out.record({"ok": True, **job.progress()})


COMMANDS = {"": Command("stop jobs and all their processes, keeping their work", "wb-cancel 3f9c1a7b", run, job_ids)}
