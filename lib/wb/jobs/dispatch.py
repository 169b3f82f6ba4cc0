"""Dispatch: check everything, take the claims, fix the starting point, and leave supervisors behind."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from wb import executors, files, flock, locks, process, state
from wb.config import Config
from wb.errors import WbError
from wb.git import refs
from wb.git.run import Git
from wb.jobs import control, ending, plan, pool, record, sites, supervise
from wb.jobs.plan import Flags
from wb.jobs.record import Job
from wb.jobs.supervise import Batch
from wb.jobs.surroundings import Look
from wb.jobs.task import TaskFile, Workplace
from wb.names import Rules
from wb.scope import Scope
from wb.worktrees import confinement, extras, start
from wb.worktrees import record as worktrees


def prepare(file: str, flags: Flags, cwd: str, source: Git | None, look: Callable[[], Look | None]) -> Batch:
    """The batch of a task file, with every check made that needs no claim. `look` waits for a look at the source."""
    root = source.root if source else cwd
    where = Workplace(root, "" if cwd == root else os.path.relpath(cwd, root))
    tasks = TaskFile(file).checked(where)
    config = Config(root)
    batch = _batch(plan.jobs_for(tasks, flags, config, where, source), flags, config)
    jobs = list(batch.jobs.values())
    if source and jobs[0].isolated:
        extras.include_patterns(source)
        seen = look()
        assert seen
        if flags.wait_lock and len(jobs) == 1 and jobs[0].mode != "fresh":
            batch = batch._replace(catch_up=partial(_catch_up, batch, source, jobs[0].mode, seen))
        plan.settle_modes(jobs, source, seen.scan)
    return batch


def _catch_up(batch: Batch, source: Git, mode: str, then: Look, now: Look) -> None:
    """A job that has waited for its paths starts from what their holder made of them, unless that is another branch."""
    (job,) = batch.jobs.values()
    if now.scan.branch == then.scan.branch and any(map(Scope(job.task["owned_paths"]).covers, now.changes_since(then))):
        job.mode = mode
        plan.settle_modes([job], source, now.scan)
        rules = Rules(batch.config["ignore"], batch.config["keep"])
        batch.starts[job.mode] = start.capture(source, job.mode, rules, now.scan, job.id, None)


def _batch(jobs: list[Job], flags: Flags, config: Config) -> Batch:
    process.log_cap()
    if jobs[0].sandbox == "on":
        confinement.wanted("on")
    return Batch(
        jobs={job.id: job for job in jobs},
        config=config,
        executors={name: executors.resolve(name, config["executors"]) for name in {job.executor for job in jobs}},
        starts={},
        setup=config.commands("setup") if jobs[0].isolated else [],
        max_parallel=flags.max_parallel or config["max_parallel"],
        built_on={parent for job in jobs for parent in job.parents},
    )


def domain_of(job: Job) -> locks.Domain:
    return locks.Domain.of(job.git_dirs[1] if job.git_dirs else None, job.root)


def rehearse(batch: Batch) -> list[dict[str, Any]]:
    """What each job would run, and whose claims stand in its way."""
    import tempfile

    queue, records = locks.Queue().read(), []
    for job in batch.jobs.values():
        domain = domain_of(job)
        with tempfile.TemporaryDirectory() as scratch:
            turn = supervise.turn_for(job, job.root, scratch, os.path.join(scratch, "prompt.md"))
            call = batch.executors[job.executor].call(turn)
        holders = queue.holders(domain, [domain.scope(plan.claimed(job))])
        facts = {"name": job.task.get("name"), "executor": job.executor, "from": job.mode, "isolated": job.isolated}
        run = {"argv": call.argv, "prompt": turn.prompt, "cwd": turn.cwd}
        records.append({"ok": True, "dry_run": True, **run, "would_block": bool(holders), "holders": holders, **facts})
    return records


def _claim(batch: Batch, wait: bool) -> tuple[locks.Ticket, flock.Lock]:
    jobs, queue = list(batch.jobs.values()), locks.Queue()
    claims = [locks.Claim(id=job.id, owned=plan.claimed(job), after=job.parents) for job in jobs]
    ending.reap(queue)
    with queue:
        queue.require_free(domain_of(jobs[0]), [claim["owned"] for claim in claims], wait)
        terms = {"kind": "job", "root": jobs[0].root, "max_parallel": batch.max_parallel}
        ticket, hold = queue.add(state.new_id(), domain_of(jobs[0]), claims, **terms)
        startable = set(queue.startable(ticket))
    for job in jobs:
        job.ticket, job.status = ticket.name, "running" if job.id in startable else "queued"
    return ticket, hold


def _withdraw(ticket: locks.Ticket) -> None:
    with locks.Queue() as queue:
        queue.remove(ticket)


def launch(batch: Batch, wait: bool, look: Look | None) -> None:
    jobs = list(batch.jobs.values())
    ticket, hold = _claim(batch, wait)
    with hold:
        try:
            source = sites.source_of(jobs[0])
            if source and look and jobs[0].isolated:
                _fix_starts(batch, source, look, ticket.id)
            record.enlist(list(batch.jobs))
            for job in jobs:
                state.folder("jobs", job.id)
                job.save()
        except BaseException:
            for job in jobs:
                files.remove(job.file())
            ending.clear_batch(ticket.id)
            _withdraw(ticket)
            raise
        pool.launch(batch, ticket, hold, look)


def _fix_starts(batch: Batch, source: Git, look: Look, owner: str) -> None:
    """The whole batch starts from the checkout as it is now, however long a job waits."""
    rules, jobs = Rules(batch.config["ignore"], batch.config["keep"]), batch.jobs.values()
    lasting = len(jobs) > 1 or any(job.mode != "head" or job.status == "queued" for job in jobs) or not look.scan.head
    folder = ending.open_batch(owner, source) if lasting else None
    for mode in {job.mode for job in jobs}:
        batch.starts[mode] = start.capture(source, mode, rules, look.scan, owner, folder)
        if lasting:
            refs.pin(source, owner, refs.objects_of(batch.starts[mode].snapshot))


def follow_up(prefix: str, message: str, flags: Flags) -> Batch:
    """The batch of one job that takes another turn."""
    job = record.load(prefix)
    if control.settle(job):
        raise WbError("BUSY", f"job {job.id} is still running", f"wb-collect --wait {job.id}")
    job = record.load(job.id)
    if job.isolated and not worktrees.find(job.id):
        raise WbError("NOT_FOUND", f"job {job.id} has no worktree to go on in", "dispatch the task again")
    if flags.executor and flags.executor != job.executor:
        job.executor = flags.executor
        job.account = job.account and list(executors.Account(*job.account)._replace(session=None))
    job.message, job.parents, job.needs, job.resumed, job.started = message, [], [], True, None
    job.timeout, job.idle_timeout = flags.timeout or job.timeout, flags.idle_timeout or job.idle_timeout
    job.sandbox, job.retries = flags.sandbox or job.sandbox, job.retries if flags.retries is None else flags.retries
    return _batch([job], flags, Config(job.root))


def relaunch(batch: Batch, wait: bool) -> None:
    (job,) = batch.jobs.values()
    with flock.Lock(job.file(), folder=True):
        if not os.path.exists(job.file("exit.json")):
            raise WbError("BUSY", f"job {job.id} is running again already", f"wb-collect --wait {job.id}")
        ticket, hold = _claim(batch, wait)
        with hold:
            try:
                _reopen(job)
            except BaseException:
                hold.close()
                ending.reap(locks.Queue())
                raise
            pool.launch(batch, ticket, hold, None)


def _reopen(job: Job) -> None:
    """With exit.json gone the job counts as live again, and whatever happens next, someone will end it."""

    def revive() -> None:
        job.save()
        for name in ("cancel", "heartbeat.json", record.JUDGED, "exit.json"):
            state.remove(job.file(name))
        job.next_turn()
        record.enlist([job.id])

    if not job.isolated:
        revive()
        return
    with worktrees.turn(job.id):
        worktree = worktrees.load(job.id)
        worktrees.require_sound(worktree)
        revive()
        worktree.job = sites.note_for(job)
        worktree.save()
