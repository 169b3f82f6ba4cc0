"""Jobs from the outside: waiting for them, cancelling them and reading their results."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from typing import Any

from wb import bell, flock, locks, state
from wb.errors import WbError
from wb.jobs import record
from wb.jobs.record import Job

LONGEST_LIST = 200
_LONGEST_TEXT = 20_000


def has_ended(job: Job) -> bool:
    return os.path.exists(job.file("exit.json"))


def settle(job: Job) -> bool:
    """End the job if its supervisor has died. Returns whether it is still live."""
    if not has_ended(job) and not job.is_served():
        _end(job, "failed", "its supervisor died", even_if_queued=False)
    return not has_ended(job)


def _end(job: Job, status: str, cause: str, even_if_queued: bool) -> None:
    from wb.jobs import ending

    queue = locks.Queue()
    with queue:
        job = record.find(job.id) or job  # a follow-up may have given it a new ticket since it was read
        if has_ended(job) or flock.is_held(locks.marker_file(job.id)) or (job.is_served() and not even_if_queued):
            return
        marker = queue.start(job.id)
    ending.end_unserved(job.id, "", marker, queue, status, cause)


def cancel(jobs: list[Job]) -> None:
    """Return when every process of these jobs is gone. Queued ones go first, so that none starts meanwhile."""
    live = [job for job in jobs if settle(job)]
    for job in reversed(live):
        if not flock.is_held(locks.marker_file(job.id)):
            _end(job, "cancelled", "cancelled", even_if_queued=True)
    for job in live:
        if not has_ended(job):
            state.write_text(job.file("cancel"), "")
            _wake_if_stopped(job)
    bell.ring_all()
    for _ in wait(live, None):
        pass


def _wake_if_stopped(job: Job) -> None:
    import signal

    pid = state.read_text(locks.marker_file(job.id))
    if pid.isdigit() and job.is_served():
        try:
            os.kill(int(pid), signal.SIGCONT)
        except OSError:  # it has just ended, or lives in another PID namespace
            return


def wait(jobs: list[Job], timeout: float | None, tick: Callable[[list[Job]], None] | None = None) -> Iterator[Job]:
    """Each job as it ends, but never before one that it builds on; at the timeout, the rest as they are.

    `tick` is called with the unfinished jobs at least once a second.
    """
    pending = {job.id: job for job in jobs}
    deadline = None if timeout is None else time.monotonic() + timeout
    yield from _ended(pending, [job for job in jobs if not settle(job)])
    if not pending or timeout == 0:
        yield from pending.values()
        return
    queue = locks.Queue()
    with bell.Bell() as waiter:
        while True:
            with queue:
                unfinished = {id for ticket in queue.tickets for id in ticket.ids - ticket.done}
                abandoned = queue.abandoned()
            if abandoned:
                from wb.jobs import ending

                ending.reap(queue)
                continue
            yield from _ended(pending, [pending[id] for id in pending.keys() - unfinished if not settle(pending[id])])
            left = None if deadline is None else deadline - time.monotonic()
            if not pending or (left is not None and left <= 0):
                break
            if tick:
                tick(list(pending.values()))
            queue.sleep(waiter, timeout=min(left or 1, 1) if tick else left)
    yield from pending.values()


def _ended(pending: dict[str, Job], ended: list[Job]) -> Iterator[Job]:
    for job in sorted(ended, key=lambda job: (job.created, job.position)):
        if job.id in pending and not any(parent in pending for parent in job.parents):
            yield pending.pop(job.id)


def result(job: Job) -> dict[str, Any]:
    """The result as it is printed: long lists and texts are cut, and result.json has them whole."""
    found: dict[str, Any] | None = state.read(job.file("result.json"), "result", "ok", "status")
    if found is None:
        raise WbError("STATE_CORRUPT", f"{job.file('result.json')} is gone", f"wb-worktree review {job.id}")
    del found["format"]
    body = found["result"]
    body["totals"] = {
        key: len(value) for key, value in body.items() if isinstance(value, list) and len(value) > LONGEST_LIST
    }
    body.update({key: body[key][:LONGEST_LIST] for key in body["totals"]}, summary=body["summary"][:_LONGEST_TEXT])
    return found
