"""Telling which files of a checkout are still as git wrote them.

A checkout is sealed when it is handed out: its index is copied aside, and the copy's ctime is the mark. No program
can set a ctime, so whatever was written, linked or given new permissions since then has a later one.
"""

from __future__ import annotations

import os
import shutil
import stat
from typing import NamedTuple, TypedDict

from wb import files, state
from wb.background import Meanwhile
from wb.git.run import Git


class Seal(TypedDict):
    tree: str
    mark: int
    kind: str | None  # the pool of spares that it belongs to; None if it must never be recycled


class Survey(NamedTuple):
    """How a checkout differs from the one that was sealed."""

    touched: list[str]  # files and links that git wrote, or something in their place
    foreign: list[str]  # files and whole folders that git did not write
    absent: list[str]
    folders: dict[str, int]  # the modes of git's folders that were touched
    size: int


def make(folder: str, git: Git, tree: str, kind: str | None) -> None:
    os.makedirs(folder, exist_ok=True)
    index = shutil.copy2(os.path.join(git.git_dir, "index"), os.path.join(folder, "index"))
    state.write(os.path.join(folder, "seal.json"), Seal(tree=tree, mark=os.stat(index).st_ctime_ns, kind=kind))


def read(folder: str) -> Seal | None:
    found: Seal | None = state.read_if_whole(os.path.join(folder, "seal.json"), "tree", "mark", "kind")
    return found


def parked(folder: str) -> str:
    """Where a checkout goes, beside its seal, when it is given up."""
    return os.path.join(folder, "files")


def git_for(folder: str, common_dir: str) -> Git:
    settings = ("core.bare=false", "core.fileMode=true")
    return Git(parked(folder), common_dir, common_dir, settings).with_index(os.path.join(folder, "index"))


def survey(folder: str, common_dir: str, mark: int | None) -> Survey:
    """Walk a parked checkout. With no mark, all of it is foreign."""
    root, git = parked(folder), git_for(folder, common_dir)
    folders = {"": open_up(root)}
    expected = set(git.fields("ls-files", "-z")) if mark else set()
    # Renaming a folder leaves the ctimes below it alone, but git notices the inodes.
    displaced = Meanwhile(lambda: git.fields("diff-files", "-z", "--name-only", "--ignore-submodules") if mark else [])
    above = {path.rpartition("/")[0] for path in expected}
    above.update(*map(files.parents, list(above)))
    touched, foreign, size, prefixes = [], [], 0, [""]
    try:
        while prefixes:
            prefix = prefixes.pop()
            for item in os.scandir(os.path.join(root, prefix)):
                path, status = prefix + item.name, item.stat(follow_symlinks=False)
                is_new = status.st_ctime_ns >= (mark or 0)
                if stat.S_ISDIR(status.st_mode) and path in above:
                    prefixes.append(path + "/")
                    if is_new:
                        folders[path] = open_up(item.path)
                elif stat.S_ISDIR(status.st_mode) or path not in expected:
                    foreign.append(path)
                else:
                    expected.remove(path)
                    size += status.st_blocks * 512
                    if is_new:
                        touched.append(path)
    finally:
        displaced.wait()
    return Survey(sorted({*touched, *displaced.result()} - expected), foreign, sorted(expected), folders, size)


def open_up(folder: str) -> int:
    """Let the owner into a folder, and return the mode that it had."""
    mode = stat.S_IMODE(os.lstat(folder).st_mode)
    if mode & 0o700 != 0o700:
        os.chmod(folder, mode | 0o700)
    return mode
