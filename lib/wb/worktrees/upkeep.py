"""Freeing disk, and making spares ahead of time."""

from __future__ import annotations

import os
import time
from contextlib import suppress

from wb import files, state
from wb.config import Config
from wb.errors import WbError
from wb.git import snapshot
from wb.git.run import Git
from wb.names import Rules
from wb.worktrees import archive, checkout, create, deliveries, record, removal, spares, start, unseen
from wb.worktrees.record import Worktree
from wb.worktrees.removal import Chores

_DAY_S = 86400


def collect_garbage(common_dir: str | None, older_than_s: float, dry_run: bool) -> list[str]:
    """Remove worktrees that were delivered or are empty, and rival attempts whose winner was delivered."""
    found = [worktree for _, worktree in record.every() if isinstance(worktree, Worktree)]
    won = {w.job["rivalry"] for w in found if w.job and w.job["rivalry"] and w.delivered}
    removed = []
    for id in (w.id for w in found if common_dir in (None, w.common_dir) and w.updated <= time.time() - older_than_s):
        with suppress(WbError), record.turn(id), Chores() as chores:
            worktree = record.load(id)
            if _is_garbage(worktree, won):
                removed.append(id)
                if not dry_run:
                    removal.give_up(worktree, "discarded", chores)
                    chores.run()
    return removed


def _is_garbage(worktree: Worktree, won: set[str]) -> bool:
    if worktree.busy or worktree.pending or worktree.lifetime == "permanent" or worktree.state == "creating":
        return False
    if worktree.state != "active" and os.path.lexists(worktree.path):  # an editor has saved a file there since
        return False
    if worktree.state == "released":
        return True
    record.require_sound(worktree)
    now = worktree.look()
    token = snapshot.token(now)
    if worktree.job and worktree.job["rivalry"] in won and not worktree.delivered and token == worktree.job["token"]:
        return True
    output = snapshot.compare(worktree.repository, worktree.rules, worktree.baseline, now).ignored
    only_dependencies = all(map(worktree.rules.is_dependency, output))  # ignored output was never delivered
    if token == worktree.delivered and only_dependencies:
        return not (unseen.holds_work(worktree, now["work"]) or deliveries.was_taken_back(worktree))
    return archive.is_empty(worktree, now)


def free_spares(common_dir: str | None, dry_run: bool) -> int:
    pool = spares.of_repository(common_dir)
    if not dry_run:
        for spare in pool:
            with suppress(FileNotFoundError):
                os.rename(spare, os.path.join(state.folder("trash"), state.new_id()))
        removal.empty_trash()
        for name in state.names("tmp"):
            status = files.lstat(state.path("tmp", name))
            if status and status.st_mtime < time.time() - _DAY_S:
                files.remove(state.path("tmp", name))
    return len(pool)


def warm(source: Git, count: int) -> int:
    """Make spares until the repository has `count` that fit. Returns how many it has."""
    config, kind = Config(source.root), spares.kind_of(source)
    begin = start.capture(source, "head", Rules(), None, "", None)

    def ready() -> int:
        return sum(1 for name in state.names("spares") if kind and name.startswith(kind))

    for _ in range(count - ready() if kind else 0):
        worktree, chores = create.plan(state.new_id(), source, begin, "ephemeral", config), Chores()
        with create.creating(worktree, throwaway=chores):
            checkout.make(worktree, begin.snapshot["tree"], None, recycle=False)
            removal.park(worktree)
            kept = spares.offer(worktree.file("seal"), source, config, most=max(count, config["spares"]))
        chores.run()
        if not kept:
            break
    return ready()
