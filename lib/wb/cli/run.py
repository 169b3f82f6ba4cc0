"""wb-run."""

from __future__ import annotations

import signal

from wb.cli import dispatch
from wb.cli.collect import print_result
from wb.cli.command import Arguments, Command
from wb.cli.output import Output
from wb.jobs import control
from wb.jobs.record import Job

_INTERRUPTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def run(arguments: Arguments, out: Output) -> None:
    for number in _INTERRUPTS:
        if signal.getsignal(number) != signal.SIG_IGN or number == signal.SIGINT:  # nohup is honoured
            signal.signal(number, signal.default_int_handler)
    left: dict[str, Job] = {}
    try:
        dispatch.start(arguments, out, left)
        for job in control.wait(list(left.values()), None, out.progress(len(left))):
            print_result(left.pop(job.id), out)
    except (KeyboardInterrupt, BrokenPipeError):
        for number in _INTERRUPTS:
            signal.signal(number, signal.SIG_IGN)
        started = [job for job in left.values() if job.exists()]
        if not started:
            raise
        control.cancel(started)
        for job in started:
            print_result(job, out)


_SUMMARY = "dispatch, wait and print the results; interrupting it cancels the jobs"
COMMANDS = {"": Command(_SUMMARY, "wb-run --task t.json --timeout 600", run, dispatch.flags, guarded=True)}
