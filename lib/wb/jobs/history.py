"""The list of jobs, and removing old ones."""

from __future__ import annotations

import itertools
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from wb import state
from wb.errors import WbError
from wb.jobs import record


def _row(id: str) -> dict[str, Any] | None:
    try:
        job = record.find(id)
        if job is None:
            return None
        ending = job.ending() or {}
        return {
            **job.progress(),
            "name": job.task.get("name"),
            "goal": job.task["goal"][:200],
            "executor": job.executor,
            "created": state.timestamp(job.created),
            "cwd": job.root,
            "isolated": job.isolated,
            "ok": ending.get("ok"),
            "verified": ending.get("verified"),
            "reasons": ending.get("reasons", []),
            "usage": ending.get("usage") or job.heartbeat().get("usage"),
        }
    except WbError as error:
        return {"job_id": id, "status": "damaged", "problem": error.message}


def _unique(ids: Iterator[str]) -> Iterator[str]:
    seen = set()
    for id in ids:
        if id not in seen:
            seen.add(id)
            yield id


def latest(limit: int) -> list[dict[str, Any]]:
    """The running jobs, then the newest."""
    ids = _unique(itertools.chain(state.names("running"), record.latest_ids()))
    return list(itertools.islice(filter(None, map(_row, ids)), limit))


def forget(common_dir: str | None, older_than_s: float) -> None:
    """Remove the folders of old jobs that have ended and have no worktree."""
    from wb.git import refs
    from wb.jobs.sites import source_of
    from wb.worktrees.removal import Chores, throw_away

    chores = Chores()
    for id in state.names("jobs"):
        with suppress(WbError, FileNotFoundError):
            job = record.find(id)
            if not job or os.path.exists(state.path("records", id)) or common_dir not in (None, *job.git_dirs[1:]):
                continue
            in_batch = os.path.exists(state.path("queue", job.ticket))
            if os.path.getmtime(job.file("exit.json")) <= time.time() - older_than_s and not in_batch:
                source = source_of(job)
                if source and not job.isolated and os.path.isdir(source.root):
                    refs.unpin(source, id)
                throw_away(job.file(), chores)  # renamed first, so that no half of a job is ever left
                chores.run()
