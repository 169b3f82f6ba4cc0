"""wb-dispatch."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wb import state
from wb.background import Meanwhile
from wb.cli.command import Arguments, Command, Parser, count, seconds, usage
from wb.cli.output import Output, require_dependencies
from wb.git.run import discover
from wb.jobs import host_sandbox
from wb.jobs.surroundings import Look

if TYPE_CHECKING:
    from wb.jobs.record import Job


def flags(parser: Parser) -> None:
    add = parser.add_argument
    add("--task", metavar="FILE", help="a task or a batch, in JSON or YAML; - reads stdin")
    add("--resume", metavar="ID", help="give this job another turn, in the same worktree and session")
    add("--message", metavar="TEXT", help="what to tell the executor, with --resume")
    add("--executor", metavar="E", help="who does the work (default workbuddy); a,b runs rival attempts")
    add("--timeout", type=seconds, metavar="S", help="for each turn and each command (default 1800)")
    add("--idle-timeout", type=seconds, metavar="S", help="stop an executor that prints nothing for this long")
    add("--worktree", choices=("auto", "off"), default="auto", help="off runs the job in place")
    add("--from", dest="mode", choices=("auto", "head", "working-state", "fresh"), help="where the job starts")
    add("--lifetime", choices=("ephemeral", "managed", "permanent"), help="of the worktree (default managed)")
    add("--retries", type=count(0), metavar="N", help="give a failed command or a violation back, up to N times")
    add("--wait-lock", action="store_true", help="queue behind a claim instead of exiting 4")
    add("--max-parallel", type=count(1), metavar="N", help="start a job only while fewer are running (default 8)")
    add("--attempts", type=count(1), default=1, metavar="N", help="run N rival attempts under one claim")
    add("--sandbox", choices=("auto", "on", "off"), help="confine the job with bubblewrap (default auto)")
    add("--dry-run", action="store_true", help="print what would run, and leave nothing behind")


def start(arguments: Arguments, out: Output, jobs: dict[str, Job]) -> None:
    """Dispatch, or print the rehearsal. `jobs` is filled before they start, for a caller that may be interrupted."""
    if (arguments.task is None) == (arguments.resume is None) or arguments.rest:
        raise usage(arguments.program, "give either --task FILE or --resume ID")
    if bool((arguments.message or "").strip()) != (arguments.resume is not None):
        raise usage(arguments.program, "--resume ID and --message TEXT go together")
    source = discover(arguments.cwd) if arguments.resume is None else None
    look = Meanwhile(lambda: Look(source) if source else None)  # git reads the checkout while Python loads the rest
    try:
        require_dependencies()
        from wb.jobs import dispatch
        from wb.jobs.plan import Flags

        given = Flags(*(getattr(arguments, name) for name in Flags._fields))
        if arguments.resume is None:
            batch = dispatch.prepare(arguments.task, given, arguments.cwd, source, look.result)
        else:
            batch = dispatch.follow_up(arguments.resume, arguments.message, given)
    finally:
        look.wait()
    if arguments.dry_run:
        for record in dispatch.rehearse(batch):
            out.record(record)
        return
    jobs.update(batch.jobs)
    if arguments.resume is None:
        dispatch.launch(batch, given.wait_lock, look.result())
    else:
        dispatch.relaunch(batch, given.wait_lock)


def run(arguments: Arguments, out: Output) -> None:
    if not arguments.dry_run:
        host_sandbox.refuse_if_doomed()
    jobs: dict[str, Job] = {}
    start(arguments, out, jobs)
    for job in jobs.values():
        places = {"job_dir": job.file(), "worktree": state.path("checkouts", job.id) if job.isolated else None}
        out.record({"ok": True, "job_id": job.id, "name": job.task.get("name"), "status": job.status, **places})


_EXAMPLE = "wb-dispatch --task t.json | wb-collect --wait"
COMMANDS = {"": Command("start a job for each task, in the background", _EXAMPLE, run, flags, guarded=True)}
