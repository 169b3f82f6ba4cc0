"""Taking files out of a checkout for as long as some commands run."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager

from wb import files
from wb.worktrees import seal
from wb.worktrees.record import Worktree


@contextmanager
def without(worktree: Worktree, paths: list[str]) -> Iterator[None]:
    """These paths are out of the checkout for the block. After a crash, `recover` puts them back."""
    if not paths:
        yield
        return
    worktree.begin("check")
    try:
        for path in paths:
            move(os.path.join(worktree.path, path), worktree.file("aside", path))
        yield
    finally:
        put_back(worktree)


def put_back(worktree: Worktree) -> list[str]:
    """Return what was set aside. Lists what has a newer file in its place, and so stays aside."""
    aside, blocked = worktree.file("aside"), []

    def return_to_place(path: str) -> None:
        target = os.path.join(worktree.path, path)
        if not os.path.lexists(target):
            move(os.path.join(aside, path), target)
        elif files.is_folder(target) and files.is_folder(os.path.join(aside, path)):
            for name in os.listdir(os.path.join(aside, path)):
                return_to_place(os.path.join(path, name))
        else:
            blocked.append(os.path.join(aside, path))

    if os.path.isdir(aside):
        return_to_place("")
    if not blocked:
        files.remove(aside)
    worktree.end()
    return blocked


def move(source: str, target: str) -> None:
    if os.path.lexists(source):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        try:
            os.rename(source, target)
        except PermissionError:  # read-only output, as Go and Bazel leave
            _move_read_only(source, target)


def _move_read_only(source: str, target: str) -> None:
    folders = (os.path.dirname(source), os.path.dirname(target), source)
    modes = {folder: seal.open_up(folder) for folder in folders if files.is_folder(folder)}
    try:
        os.rename(source, target)
        modes = {target if folder == source else folder: mode for folder, mode in modes.items()}
    finally:
        for folder, mode in modes.items():
            os.chmod(folder, mode)
