"""Mending what a crash left of jobs and claims."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from wb import locks, state
from wb.errors import WbError
from wb.jobs import control, ending, record
from wb.worktrees import record as worktrees

Note = dict[str, Any]
_RECORDS = ("job.json", "result.json", "exit.json")


def problems() -> Iterator[Note]:
    """What is wrong, without touching anything."""
    queue = locks.Queue().read()
    yield from ({"id": id, "problem": "its supervisor died"} for id in queue.abandoned())
    errors = [(ticket.id, ticket.damage) for ticket in queue.tickets if ticket.damage]
    errors += [(id, error) for id in state.names("jobs") for error in _unreadable(id).values()]
    yield from ({"id": id, "problem": error.message, "hint": error.hint} for id, error in errors)


def recover() -> list[Note]:
    """End the jobs that nobody runs, and clear away the damaged records that nobody uses."""
    queue, done = locks.Queue(), []
    with queue:
        for ticket in list(queue.tickets):
            if ticket.damage and ticket.damage.code != "STATE_TOO_NEW" and not ticket.is_held():
                queue.remove(ticket)
                done.append((ticket.id, "removed a damaged claim that no process holds"))
        done += [(id, "ended a job whose supervisor had died") for id in queue.abandoned()]
    ending.reap(queue)
    for id in state.names("jobs"):
        done += [(id, action) for action in _mend(id)]
    batches = state.names("starts")  # listed first: a batch has its ticket before it has this folder
    with queue:
        over = set(batches) - {ticket.id for ticket in queue.tickets}
    for batch in over:
        ending.clear_batch(batch)
        done.append((batch, "removed the starting point of a batch that has ended"))
    return [{"id": id, "action": action} for id, action in done]


def _unreadable(id: str) -> dict[str, WbError]:
    found = {}
    for name in _RECORDS:
        try:
            state.read(state.path("jobs", id, name))
        except WbError as error:
            found[name] = error
    return found


def _mend(id: str) -> Iterator[str]:
    torn = _unreadable(id)
    if any(error.code == "STATE_TOO_NEW" for error in torn.values()) or os.path.exists(locks.marker_file(id)):
        return
    for name in torn:
        os.rename(state.path("jobs", id, name), state.path("jobs", id, f"{name}.damaged"))
        yield f"set its damaged {name} aside"
    with suppress(WbError):
        job = record.find(id)
        if job is None:
            yield from _free_worktree(id)
        elif "exit.json" in torn and (result := state.read(job.file("result.json"), "result")):
            state.write(job.file("exit.json"), ending.summary(result))
        elif not (control.has_ended(job) or job.is_served()):
            control.settle(job)
            yield "ended a job whose supervisor had died"


def _free_worktree(id: str) -> Iterator[str]:
    """With no record, the job can never end, and its worktree would stay busy for good."""
    with worktrees.turn(id):
        worktree = worktrees.load(id)
        if worktree.job and worktree.busy:
            worktree.job["status"], worktree.job["reasons"] = "failed", ["failed"]
            worktree.save()
            yield "marked its worktree as that of a failed job"


def follow_worktrees() -> None:
    """A job whose worktree has followed a moved repository follows it too, so that it can take another turn."""
    for id, worktree in worktrees.every():
        with suppress(WbError):
            job = record.find(id)
            if job and isinstance(worktree, worktrees.Worktree) and job.root != worktree.source:
                job.root, job.git_dirs = worktree.source, [worktree.source_git_dir, worktree.common_dir]
                job.save()
