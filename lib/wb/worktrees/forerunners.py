"""The jobs of a batch that a worktree builds on, as delivery sees them."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial

from wb.errors import WbError
from wb.git import trees
from wb.git.run import Git
from wb.git.trees import Change, Entry
from wb.worktrees import deliveries, record
from wb.worktrees.record import Worktree


def require_in_checkout(worktree: Worktree, target: Git) -> None:
    """Work that was done and checked on top of another job's may be broken without it."""
    if id := _first_missing(worktree, partial(deliveries.found_in, worktree, target), target.root):
        message = f"{worktree.id} builds on {id}, whose changes are not in {target.root}"
        hint = f"deliver {id} first; or, to check this one without it: wb-worktree handoff {worktree.id} --verify"
        raise WbError("OUT_OF_ORDER", message, hint, id=worktree.id)


def require_in_tree(worktree: Worktree, tree: str) -> None:
    if id := _first_missing(worktree, partial(trees.find, worktree.repository, tree), None):
        message = f"{worktree.id} builds on {id}, whose changes are not in its commits"
        raise WbError("OUT_OF_ORDER", message, f"wb-worktree commit {worktree.id} MESSAGE --with-inherited")


def _first_missing(
    worktree: Worktree, find: Callable[[Collection[str]], dict[str, Entry]], target: str | None
) -> str | None:
    for id, sample in worktree.forerunners.items():
        changes, there = {path: Change(*sides) for path, sides in sample.items()}, find(sample)
        if there.items() & trees.news(changes).items():
            continue
        if all(there[path] == change.old for path, change in changes.items()):
            return id
        other = record.find(id)  # its files have been edited there, with or without its changes
        if not (other and target in other.deliveries) and not _merge_adds_nothing(worktree.repository, changes, there):
            return id
    return None


def _merge_adds_nothing(git: Git, changes: dict[str, Change], there: dict[str, Entry]) -> bool:
    with trees.Trees(git) as store:
        sides = ({path: change.old for path, change in changes.items()}, there, trees.news(changes))
        base, ours, theirs = (store.edit(store.of(None), side) for side in sides)
    return trees.merge(git, base, ours, theirs) == (ours, [])


def explain(worktree: Worktree, target: Git, path: str, entry: Entry) -> bool:
    """Whether one of them started from this version of a file, or delivered it."""
    waiting = list(worktree.forerunners)
    for other in filter(None, map(record.find, waiting)):
        delivered = other.deliveries.get(target.root)
        if delivered and entry in delivered["files"].get(path, ()):
            return True
        if entry == trees.find(target, other.baseline["index"], [path])[path]:
            return True
        waiting += [id for id in other.forerunners if id not in waiting]
    return False
