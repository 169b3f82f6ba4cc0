"""How much of a worktree a checkout already has."""

from __future__ import annotations

from collections.abc import Collection

from wb.git import snapshot, trees
from wb.git.run import Git
from wb.git.scan import Scan
from wb.git.snapshot import Snapshot
from wb.git.trees import Entry
from wb.worktrees.record import Delivered, Worktree


def so_far(worktree: Worktree, target: Git) -> Delivered | None:
    """A merge counts while it is in the target's history. A handoff does unless it stayed behind on another branch."""
    found = worktree.deliveries.get(target.root)
    if not found:
        return None
    if found["merged"]:
        return None if target.answer("merge-base", "--is-ancestor", found["merged"], "HEAD") is None else found
    if found["branch"] == target.answer("symbolic-ref", "--quiet", "--short", "HEAD"):
        return found
    before = trees.find(target, worktree.baseline["work"], found["work"])
    return None if found_in(worktree, target, before) == before else found


def found_in(worktree: Worktree, target: Git, paths: Collection[str]) -> dict[str, Entry]:
    """These files as they now lie in the target."""
    there = snapshot.record(target, worktree.rules, Scan(target, paths), only=set(paths))
    return trees.find(target, there["work"], paths)


def was_taken_back(worktree: Worktree) -> bool:
    """Whether it was merged, and no branch but its own holds that commit any longer."""
    own = f"refs/heads/{worktree.own_branch}"
    asked = ("for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes", "--contains")
    commits = filter(None, (found["merged"] for found in worktree.deliveries.values()))
    return any(not {*worktree.repository.text(*asked, commit).split()} - {own} for commit in commits)


def baseline(worktree: Worktree, delivered: Delivered) -> Snapshot:
    """Moving the baseline on keeps a second handoff from conflicting with the first, or undoing the user's revert."""
    moved = worktree.baseline.copy()
    with trees.Trees(worktree.repository) as store:
        moved["work"] = store.edit(moved["work"], delivered["work"])
        moved["index"] = store.edit(moved["index"], delivered["index"])
    return moved
