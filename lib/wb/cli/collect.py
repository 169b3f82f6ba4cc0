"""wb-collect."""

from __future__ import annotations

from wb import errors
from wb.cli import piped
from wb.cli.command import Arguments, Command, Parser, job_ids, seconds_or_zero
from wb.cli.output import Output
from wb.jobs import control, record
from wb.jobs.record import Job


def named_jobs(arguments: Arguments, out: Output) -> list[Job]:
    jobs = []
    for id, _ in piped.subjects(arguments, out):
        with out.reporting():
            jobs.append(record.load(id))
    return jobs


def print_result(job: Job, out: Output) -> None:
    with out.reporting():
        if control.has_ended(job):
            out.result(control.result(job))
        else:
            out.record({"ok": False, **record.load(job.id).progress()}, errors.RUNNING)


def run(arguments: Arguments, out: Output) -> None:
    jobs = named_jobs(arguments, out)
    for job in control.wait(jobs, arguments.wait_timeout if arguments.wait else 0, out.progress(len(jobs))):
        print_result(job, out)


def _flags(parser: Parser) -> None:
    parser.add_argument("--wait", action="store_true", help="wait for the jobs to end")
    text = "give up waiting after this long, with exit 7 (default 1800)"
    parser.add_argument("--wait-timeout", type=seconds_or_zero, default=1800, metavar="S", help=text)


_EXAMPLE = "wb-dispatch --task t.json | wb-collect --wait"
COMMANDS = {"": Command("print each job's result as soon as it is ready", _EXAMPLE, run, job_ids, _flags)}
