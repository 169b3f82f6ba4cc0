"""A job's folder and record, and how the job stands. This is all that wb-status loads."""

from __future__ import annotations

import os
import time

from wb import flock, state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

LIVE = ("queued", "running", "stalled")
JUDGED = "judged.json"  # the snapshot, for as long as acceptance commands may be changing the files
_STALLED_AFTER_S = 90
_INDEX = "jobs.index"  # ids in order of dispatch, so that listing the latest does not read them all


class Job:
    """The attributes are the stored record."""

    def __init__(self, task: dict[str, Any], executor: str) -> None:
        self.id = state.new_id()
        self.task = task  # with `owned_paths` normalised
        self.executor = executor
        self.status = "queued"  # then running; exit.json has the end
        self.created = time.time()
        self.started: float | None = None
        self.pid: int | None = None
        self.ticket = ""
        self.root = self.subdir = ""
        self.git_dirs: list[str] = []  # the checkout's and the repository's; none outside git
        self.isolated = True
        self.mode = "head"
        self.lifetime = "managed"
        self.sandbox = "auto"
        self.timeout = 0.0
        self.idle_timeout: float | None = None
        self.retries = 0
        self.position = 0  # in its batch
        self.needs: list[str] = []  # the jobs that it is `after`
        self.parents: list[str] = []  # those, and the earlier jobs that it overlaps
        self.rivals: list[str] = []  # every attempt at its task, itself included
        self.start_tree: str | None = None
        self.outcome: str | None = None  # the tree that later jobs of its batch start from
        self.message: str | None = None  # of a follow-up
        self.resumed = False  # whether the user has given it a follow-up
        self.account: list[Any] | None = None  # the executor's, of the last turn
        self.source_changed: list[str] = []  # owned paths that changed in the source, until they are put back
        self.attempts: list[dict[str, Any]] = []

    def file(self, *parts: str) -> str:
        return state.path("jobs", self.id, *parts)

    def exists(self) -> bool:
        return os.path.exists(self.file("job.json"))

    def save(self) -> None:
        state.write(self.file("job.json"), vars(self))

    def ending(self) -> dict[str, Any] | None:
        found: dict[str, Any] | None = state.read(self.file("exit.json"), "status", "elapsed_s", "ok")
        return found

    def is_served(self) -> bool:
        """Whether a live process runs the job, or will."""
        marker = state.path("running", self.id)
        return flock.is_held(marker if os.path.exists(marker) else state.path("queue", self.ticket))

    def heartbeat(self) -> dict[str, Any]:
        found: dict[str, Any] = state.read_if_whole(self.file("heartbeat.json")) or {}
        return found

    def progress(self) -> dict[str, Any]:
        served = not os.path.exists(self.file("exit.json")) and self.is_served()
        ending, beat = None if served else self.ending(), self.heartbeat()
        status = ending["status"] if ending else self.status if served else "failed"
        if status == "running" and time.time() - beat.get("time", self.started or time.time()) > _STALLED_AFTER_S:
            status = "stalled"
        elapsed = ending["elapsed_s"] if ending else self.elapsed()
        activity = beat.get("activity", "") if ending or served else "its supervisor died"
        return {"job_id": self.id, "status": status, "elapsed_s": elapsed, "activity": activity}

    def elapsed(self) -> float:
        return round(time.time() - self.started, 2) if self.started else 0.0

    def next_turn(self) -> None:
        """Move this turn's logs aside."""
        folder = state.folder("jobs", self.id, "turns", str(len(state.names("jobs", self.id, "turns")) + 1))
        for name in ("prompt.md", "stdout.jsonl", "stderr.log", "acceptance.log", "change.patch", "result.json"):
            if os.path.exists(self.file(name)):
                os.rename(self.file(name), os.path.join(folder, name))


def find(id: str) -> Job | None:
    stored = state.read(state.path("jobs", id, "job.json"), "id", "task", "status", "ticket")
    if stored is None:
        return None
    job = Job.__new__(Job)
    vars(job).update(stored)
    return job


def load(prefix: str) -> Job:
    if job := find(state.complete_id(prefix, "jobs")):
        return job
    raise state.not_found(prefix)


def enlist(ids: list[str]) -> None:
    state.append_line(state.path(_INDEX), "\n".join(ids))


def latest_ids() -> Iterator[str]:
    """Every id that was dispatched, newest first; some may have been removed since."""
    try:
        with open(state.path(_INDEX), "rb") as index:
            return (id.decode(errors="replace") for id in reversed(index.read().split()))
    except FileNotFoundError:
        return iter(())
