"""Giving up a checkout: it is renamed away at once, and scrubbed or deleted afterwards."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress

from wb import background, files, flock, state
from wb.errors import WbError
from wb.git import refs
from wb.worktrees import checkout, seal, spares
from wb.worktrees.record import Worktree


class Chores:
    """Slow work that nobody need wait for. It starts, in a process of its own, when the block ends."""

    def __init__(self) -> None:
        self._work: list[Callable[[], object]] = []
        self._locks: list[flock.Lock] = []

    def add(self, work: Callable[[], object], lock: flock.Lock) -> None:
        """The lock stays held until the work closes it."""
        self._work.append(work)
        self._locks.append(lock)

    def run(self) -> None:
        """Do it here and now. What fails is left for `recover` and `gc`."""
        while self._work:
            self.run_first()

    def run_first(self) -> None:
        if self._work:
            with self._locks.pop(0), suppress(OSError, WbError):
                self._work.pop(0)()

    def __enter__(self) -> Chores:
        return self

    def __exit__(self, *_: object) -> None:
        if self._work:
            background.detach(self.run, [lock.fd for lock in self._locks if lock.fd >= 0])
        for lock in self._locks:
            lock.close()


def give_up(worktree: Worktree, becomes: str, chores: Chores) -> None:
    """Make the worktree `archived`, `released` or `discarded`. The rename is the point of no return."""
    if becomes != "discarded":
        worktree.begin("removal", becomes=becomes)
    else:
        with suppress(WbError):  # discarding must work on a full disk
            worktree.begin("removal", becomes=becomes)
    park(worktree)
    finish(worktree, becomes, chores)


def park(worktree: Worktree) -> None:
    if files.is_folder(worktree.path):
        os.makedirs(worktree.file("seal"), exist_ok=True)
        files.remove(seal.parked(worktree.file("seal")))
        mode = seal.open_up(worktree.path)
        os.rename(worktree.path, seal.parked(worktree.file("seal")))
        os.chmod(seal.parked(worktree.file("seal")), mode)
    state.remove(worktree.path)


def finish(worktree: Worktree, becomes: str, chores: Chores) -> None:
    """The bookkeeping after the rename; safe to repeat."""
    if os.path.isdir(worktree.common_dir):
        checkout.unregister(worktree)
        _drop_branch(worktree)
        if becomes == "discarded":
            refs.unpin(worktree.repository, worktree.id)
    if becomes == "discarded":
        recycle(worktree, chores)
        throw_away(worktree.file(), chores)
    worktree.state, worktree.pending = becomes, None
    if becomes != "discarded":
        worktree.end()
    if becomes == "released":
        recycle(worktree, chores)


def _drop_branch(worktree: Worktree) -> None:
    """A job's branch goes too, unless someone has committed to it since, pushed it or checked it out."""
    if not worktree.own_branch:
        return
    ref, git = f"refs/heads/{worktree.own_branch}", worktree.repository
    fields = "--format=%(refname) %(objectname) %(worktreepath)"
    with checkout.administration(worktree):
        found = git.text("for-each-ref", fields, ref, f"refs/remotes/*/{worktree.own_branch}")
    if found == f"{ref} {worktree.own_tip or worktree.baseline['head']} ":
        git.run("update-ref", "-d", ref, found.split()[1])


def recycle(worktree: Worktree, chores: Chores, survey: seal.Survey | None = None) -> None:
    """Hand the parked checkout to the pool of spares, or delete it."""

    def offer(folder: str) -> None:
        spares.offer(folder, worktree.source_git, worktree.config, survey)

    throw_away(worktree.file("seal"), chores, offer)


def throw_away(folder: str, chores: Chores, first: Callable[[str], object] = str) -> None:
    """Move a folder to the trash. `first` may rescue it from there."""
    if not os.path.isdir(folder):
        return
    trashed = os.path.join(state.folder("trash"), state.new_id())
    lock = flock.Lock(folder, folder=True)
    os.rename(folder, trashed)

    def dispose() -> None:
        try:
            first(trashed)
        finally:
            empty_trash(trashed)

    chores.add(dispose, lock)


def empty_trash(ours: str | None = None) -> None:
    """Delete all in the trash that no other process is working on."""
    for name in state.names("trash"):
        folder = state.path("trash", name)
        if folder == ours:
            files.remove(folder)
            continue
        with suppress(OSError, WbError), flock.Lock(folder, wait=False, folder=True):
            files.remove(folder)
