"""Ending a job: its result, the note on its worktree, and the release of its claim. Also for a job that nobody runs."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import Any

from wb import descendants, files, flock, locks, state
from wb.config import Config
from wb.errors import WbError
from wb.git import refs
from wb.git.run import Git
from wb.jobs import record, sites
from wb.jobs.in_place import InPlace
from wb.jobs.record import Job
from wb.jobs.sites import Isolated, Site
from wb.jobs.verdict import Evidence
from wb.worktrees import record as worktrees
from wb.worktrees import runner
from wb.worktrees.removal import Chores


def batch_id(ticket: str) -> str:
    """Names the pins and the copy of uncommitted files that a batch's jobs start from."""
    return ticket.removesuffix(".json").rpartition("-")[2]


def conclude(evidence: Evidence, site: Site | None, queue: locks.Queue, chores: Chores, put_away: bool = False) -> None:
    """exit.json is written last, in one turn with the claim's release, so whoever sees it finds the paths free."""
    job = evidence.job
    for name in ("stdout.jsonl", "stderr.log", "change.patch"):
        os.close(os.open(job.file(name), os.O_CREAT | os.O_WRONLY, 0o666))
    job.attempts.append(evidence.attempt())
    result = evidence.result(site.worktree.path if isinstance(site, Isolated) else None)
    if isinstance(site, Isolated):
        note = sites.note_for(job)
        note["status"], note["token"], note["verified"] = evidence.status, result["token"], evidence.verified
        note["reasons"], note["violations"] = evidence.reasons(), evidence.violations
        note["source_changed"], note["acceptance"] = evidence.source_changed, evidence.checked.checks
        site.conclude(note, evidence.now, put_away, chores)
    job.save()
    state.write(job.file("result.json"), result)
    with queue:
        state.write(job.file("exit.json"), summary(result))
        last = queue.finish(job.ticket, job.id)
    if last:
        clear_batch(batch_id(job.ticket))


def summary(result: dict[str, Any]) -> dict[str, Any]:
    """What exit.json holds."""
    body = result["result"]
    outcome = {key: result[key] for key in ("ok", "status", "exit_code", "elapsed_s")}
    return outcome | {"reasons": body["needs_human"]["reasons"], "verified": body["verified"], "usage": body["usage"]}


def open_batch(batch: str, source: Git) -> str:
    """A folder for the files that a batch starts from. The note beside it says where the batch's pins are."""
    state.write(os.path.join(state.folder("starts", batch), "source.json"), {"source": source[:3]})
    return state.path("starts", batch, "files")


def clear_batch(batch: str) -> None:
    folder = state.path("starts", batch)
    if batch and os.path.isdir(folder):
        with suppress(WbError):
            if noted := state.read(os.path.join(folder, "source.json"), "source"):
                refs.unpin(Git(*noted["source"]), batch)
        files.remove(folder)


def reap(queue: locks.Queue) -> list[str]:
    """End every job whose supervisor has died. Returns the tickets of those that had been running."""
    served: list[str] = []
    while True:
        with queue:
            id, ticket = next(iter(queue.abandoned().items()), (None, ""))
            if id is None:
                return served
            served += [ticket] * (id in queue.running)
            marker = queue.start(id)
        end_unserved(id, ticket, marker, queue, "failed", "its supervisor died")


def end_unserved(id: str, ticket: str, marker: flock.Lock, queue: locks.Queue, status: str, cause: str) -> None:
    """Stop what is left of a job whose marker we hold, and save what it had done."""
    with marker, Chores() as chores:
        job = None
        with suppress(WbError):
            job = record.find(id)
        _stop_leftovers(id, job)
        if job is None or os.path.exists(job.file("exit.json")) or ticket not in ("", job.ticket):
            ticket = ticket or (job.ticket if job else "")
            if not state.names("jobs", id):  # its dispatcher died before the job had a record
                files.remove(state.path("jobs", id))
            with queue:
                last = queue.finish(ticket, id)
            if last:
                clear_batch(batch_id(ticket))
            return
        evidence, site = Evidence(job), None
        evidence.fail(status, cause)
        try:
            site = _reopen(job, chores)
            if site:
                evidence.salvage(site)
        except (WbError, OSError) as error:
            evidence.blockers.append(f"its changes could not be read: {error}")
        conclude(evidence, site, queue, chores)


def _stop_leftovers(id: str, job: Job | None) -> None:
    beat = {}
    with suppress(WbError):
        beat = job.heartbeat() if job else {}
    if job is None or job.started:
        leader = beat.get("leader")
        descendants.stop(id, leader[0] if leader and descendants.still_leads(*leader) else None)
        files.remove(runner.temporary_folder(id))


def _reopen(job: Job, chores: Chores) -> Site | None:
    from wb.worktrees import recovery

    if not job.isolated:
        site = InPlace(job, Config(job.root))
        if site.begun and not job.started:  # a follow-up that never left the queue has changed nothing
            site.begin()
        return site if site.begun else None
    if not worktrees.find(job.id):
        return None
    with worktrees.turn(job.id):
        worktree = worktrees.load(job.id)
        if worktree.pending or worktree.state == "creating":
            list(recovery.mend(worktree, chores, []))
    return Isolated(job, worktree) if worktree.state != "discarded" else None
