"""Between files and blobs, through a throwaway index that holds only the paths in question."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from wb import files, state
from wb.git.run import Git, nul_joined
from wb.git.trees import Entry, entry


def stage(git: Git, entries: Mapping[str, Entry], like: str = "") -> None:
    """Set or remove index entries in one step. `like` is any object id, to show how long ids are."""
    removals = [f"0 {'0' * len(like)}\t{path}" for path, found in entries.items() if not found]
    additions = [f"{found}\t{path}" for path, found in entries.items() if found]
    if entries:
        git.run("update-index", "-z", "--index-info", stdin=nul_joined(removals + additions))


def flag(git: Git, flags: Mapping[str, str]) -> None:
    """Set flags on index entries, given as the letters of `ls-files -v`."""
    for option, letters in (("--assume-unchanged", "hs"), ("--skip-worktree", "sS")):
        if paths := [path for path, letter in flags.items() if letter in letters]:
            git.run("update-index", option, "-z", "--stdin", stdin=nul_joined(paths))


def intend(git: Git, paths: Collection[str]) -> None:
    """`git add -N`. Git wants to see a file, so an empty one elsewhere stands in for one that has gone."""

    def add(root: str, present: Collection[str]) -> None:
        options = ("--intent-to-add", "--force", "--sparse", "--pathspec-from-file=-", "--pathspec-file-nul")
        if present:
            git._replace(root=root).run("add", *options, stdin=nul_joined(present))

    gone = {path for path in paths if is_gone(git.root, path)}
    add(git.root, set(paths) - gone)
    if gone:
        with files.scratch() as folder:
            for path in gone:
                os.makedirs(os.path.dirname(f"{folder}/{path}"), exist_ok=True)
                state.write_text(f"{folder}/{path}", "")
            add(folder, gone)


def is_gone(root: str, path: str) -> bool:
    return not files.lstat_below(root, path) or files.is_folder(os.path.join(root, path))


@contextmanager
def _index_of(git: Git, entries: Mapping[str, Entry]) -> Iterator[Git]:
    file = os.path.join(state.folder("tmp"), state.new_id())
    try:
        stage(git.with_index(file), {path: found for path, found in entries.items() if found})
        yield git.with_index(file)
    finally:
        state.remove(file)


def store(git: Git, staged: Mapping[str, Entry]) -> dict[str, Entry]:
    """Hash these files as `git add` would. What is staged for each tells git about its line endings and mode."""
    if not staged:
        return {}
    with _index_of(git, staged) as small:
        small.run("update-index", "--add", "--remove", "--replace", "-z", "--stdin", stdin=nul_joined(staged))
        rows = (row.split("\t", 1) for row in small.fields("ls-files", "--stage", "-z"))
        return {path: entry(*meta.split()[:2]) for meta, path in rows}


def write_out(git: Git, entries: Mapping[str, Entry], folder: str) -> None:
    """Write these files below `folder` as a checkout would, filters and line endings included."""
    if any(entries.values()):
        with _index_of(git, entries) as small:
            small.run("checkout-index", "--all", "--force", f"--prefix={folder}/")
