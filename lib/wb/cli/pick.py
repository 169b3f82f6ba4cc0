"""wb-pick."""

from __future__ import annotations

from wb.cli import piped
from wb.cli.command import Arguments, Command, job_ids, switch
from wb.cli.output import Output
from wb.jobs import control, pick, record
from wb.jobs.pick import Result


def run(arguments: Arguments, out: Output) -> None:
    """Results are read from the jobs themselves, so ids and dispatch records will do as well."""
    contests: dict[str, dict[str, Result]] = {}
    decided: set[str] = set()
    waiting: list[record.Job] = []

    def enter(job: record.Job) -> None:
        key, result = job.rivals[0] if job.rivals else "", control.result(job)
        contests.setdefault(key, {})[job.id] = result
        if arguments.first and key not in decided and result["ok"] and result["result"]["verified"]:
            decided.add(key)
            rivals = [*filter(None, map(record.find, job.rivals))] or [other for other in waiting if not other.rivals]
            control.cancel(rivals)
            out.result(pick.best([result], first=True))

    for id, _ in piped.subjects(arguments, out):
        with out.reporting():
            job = record.load(id)
            if control.settle(job):
                waiting.append(job)
            else:
                enter(job)
    for job in control.wait(waiting, None):
        enter(job)
    for key, results in contests.items():
        if key not in decided:
            with out.reporting():
                out.result(pick.best(list(results.values())))


_EXAMPLE = "wb-dispatch --task t.json --attempts 3 | wb-collect --wait | wb-pick | wb-worktree handoff"
_FIRST = switch("--first", "take the first verified attempt, and cancel the rest")
_SUMMARY = "print the best attempt that is ok: verified first, then the smallest patch"
COMMANDS = {"": Command(_SUMMARY, _EXAMPLE, run, job_ids, _FIRST)}
