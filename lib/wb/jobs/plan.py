"""From tasks and flags to jobs: each one's settings, and what it must wait for. Nothing is written here."""

from __future__ import annotations

import os
from typing import Any, NamedTuple

from wb import documents, files, scope
from wb.config import Config
from wb.errors import WbError
from wb.git.run import Git
from wb.git.scan import Scan
from wb.jobs.record import Job
from wb.jobs.task import Task, Workplace
from wb.scope import Scope
from wb.worktrees import start


class Flags(NamedTuple):
    """None where the flag was not given."""

    executor: str | None
    timeout: float | None
    idle_timeout: float | None
    worktree: str
    mode: str | None
    lifetime: str | None
    retries: int | None
    wait_lock: bool
    max_parallel: int | None
    attempts: int
    sandbox: str | None


def _first(*choices: Any) -> Any:
    return next((choice for choice in choices if choice is not None), None)


def _executors(task: Task, flags: Flags, config: Config) -> list[str]:
    chosen = _first(flags.executor, task.get("executor"), "shell" if "command" in task else config["executor"])
    names = [name.strip() for name in chosen.split(",")]
    if "shell" in names and "command" not in task:
        raise WbError("INVALID_TASK", f"the shell executor needs a command: {task['goal'][:80]!r}", "add `command`")
    return names * flags.attempts


def jobs_for(tasks: list[Task], flags: Flags, config: Config, where: Workplace, source: Git | None) -> list[Job]:
    """In the order in which they can run and be handed off."""
    isolated = source is not None and flags.worktree != "off"
    groups = []
    for task in tasks:
        if len(tasks) * flags.attempts > documents.MAX_ITEMS:
            raise WbError("USAGE", f"that is more than the limit of {documents.MAX_ITEMS:,} jobs", "lower --attempts")
        groups.append([Job(task, executor) for executor in _executors(task, flags, config)])
        for job in groups[-1]:
            job.root, job.subdir, job.isolated = *where, isolated
            job.git_dirs = [source.git_dir, source.common_dir] if source else []
            job.mode = _first(flags.mode, task.get("from"), config["from"]) if isolated else "working-state"
            job.timeout = _first(flags.timeout, task.get("timeout"), config["timeout"])
            job.retries = _first(flags.retries, task.get("retries"), 0)
            job.lifetime, job.sandbox = flags.lifetime or config["lifetime"], flags.sandbox or config["sandbox"]
            job.idle_timeout, job.position = flags.idle_timeout, len(groups)
            job.rivals = [rival.id for rival in groups[-1]] * (len(groups[-1]) > 1)
    _link(groups)
    return [job for group in groups for job in group]


def claimed(job: Job) -> list[str]:
    """A job that may only add files claims nothing in a worktree, and everything in place."""
    owned: list[str] = job.task["owned_paths"]
    return owned if Scope(owned).includes else [scope.EVERYTHING] * (not job.isolated)


def _link(groups: list[list[Job]]) -> None:
    named = {group[0].task.get("name"): group for group in groups}
    overlaps = scope.earlier_overlaps([Scope(claimed(group[0])) for group in groups])
    for group, earlier in zip(groups, overlaps, strict=True):
        needs = [named[name] for name in dict.fromkeys(group[0].task.get("after", ()))]
        parents = [*needs, *(groups[position] for position in earlier)]
        if any(len(parent) > 1 for parent in parents) or (len(group) > 1 and not group[0].isolated):
            message = "rival attempts need worktrees, and no task can overlap or come after a task that has them"
            raise WbError("USAGE", message, "dispatch that task alone in a git repository, and pick a winner first")
        for job in group:
            job.needs = [parent[0].id for parent in needs]
            job.parents = list(dict.fromkeys(parent[0].id for parent in parents))


def settle_modes(jobs: list[Job], source: Git, scan: Scan) -> None:
    """Decide each `auto`. Jobs that build on each other must start from the same state."""
    linked = {id for job in jobs if job.parents for id in (job.id, *job.parents)}
    undecided = [job for job in jobs if job.mode == "auto"]
    for job in undecided:
        inputs = [os.path.relpath(path, job.root) for path in job.task["inputs"] if files.inside(path, job.root)]
        read = Scope(scope.EVERYTHING if path == "." else scope.literal(path) for path in inputs)
        owned = Scope(job.task["owned_paths"])
        job.mode = "working-state" if start.is_touched(source, scan, [read, owned]) else "head"
    if any(job.mode == "working-state" for job in jobs if job.id in linked):
        for job in undecided:
            job.mode = "working-state" if job.id in linked else job.mode
