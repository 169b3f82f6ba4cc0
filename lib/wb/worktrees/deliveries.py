"""How much of a worktree a checkout already has, and whether it has what the worktree builds on."""

from __future__ import annotations

from wb.errors import WbError
from wb.git import snapshot, trees
from wb.git.run import Git
from wb.git.scan import Scan
from wb.git.snapshot import Snapshot
from wb.worktrees import record
from wb.worktrees.record import Delivered, Worktree


def so_far(worktree: Worktree, target: Git) -> Delivered | None:
    """A merge counts for as long as it is in the target's history."""
    found = worktree.deliveries.get(target.root)
    if found and found["merged"] and target.answer("merge-base", "--is-ancestor", found["merged"], "HEAD") is None:
        return None
    return found


def baseline(worktree: Worktree, delivered: Delivered) -> Snapshot:
    """Moving the baseline on keeps a second handoff from conflicting with the first, or undoing the user's revert."""
    moved = worktree.baseline.copy()
    with trees.Trees(worktree.repository) as store:
        moved["work"] = store.edit(moved["work"], delivered["work"])
        moved["index"] = store.edit(moved["index"], delivered["index"])
    return moved


def require_forerunners(worktree: Worktree, target: Git) -> None:
    """Work that was done and checked on top of another job's may be broken without it."""
    for id, written in worktree.forerunners.items():
        other = record.find(id)
        if other and so_far(other, target):
            continue
        there = snapshot.record(target, worktree.rules, Scan(target, written), only=written)
        if not trees.find(target, there["work"], written).items() & written.items():
            message = f"{worktree.id} builds on {id}, whose changes are not in {target.root}"
            hint = f"deliver {id} first; or, to check this one without it: wb-worktree handoff {worktree.id} --verify"
            raise WbError("OUT_OF_ORDER", message, hint, id=worktree.id)
