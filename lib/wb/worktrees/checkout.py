"""A worktree's folder and git's record of it: making them and taking them down."""

from __future__ import annotations

import os
from collections.abc import Mapping

from wb import files, flock, state
from wb.background import Meanwhile
from wb.git import blobs, trees
from wb.git.run import Git
from wb.git.trees import Entry
from wb.worktrees import seal, spares
from wb.worktrees.record import Worktree


def administration(worktree: Worktree) -> flock.Lock:
    """Git's worktree commands fail when they meet another's half-made record, so they take turns."""
    return flock.mutex("admin-" + files.digest(worktree.common_dir))


def register(worktree: Worktree, branch: str | None = None) -> None:
    """Make an empty worktree at the baseline's commit. It is locked, so `git worktree prune` spares its commits."""
    state.folder("checkouts")
    where = ("--no-track", "-b", branch) if branch else ("--detach",)
    options = ("--quiet", "--no-checkout", "--lock", "--reason", f"managed by wb-worktree as {worktree.id}", *where)
    with administration(worktree):
        worktree.source_git.run("worktree", "add", *options, worktree.path, str(worktree.baseline["head"]))
        given = os.path.basename(state.read_text(os.path.join(worktree.path, ".git")).rstrip("\n"))
        if given != worktree.id:  # a `git gc` that met the worktree's removal has made its folder again
            files.remove(worktree.git.git_dir)
            os.rename(os.path.join(worktree.common_dir, "worktrees", given), worktree.git.git_dir)
            link(worktree)


def link(worktree: Worktree, folder: str | None = None) -> None:
    """Point the checkout, or a draft of it, to git's record."""
    state.write_text(os.path.join(folder or worktree.path, ".git"), f"gitdir: {worktree.git.git_dir}\n")


def unregister(worktree: Worktree) -> None:
    if os.path.isdir(worktree.git.git_dir):
        with administration(worktree):
            files.remove(worktree.git.git_dir)


def make(worktree: Worktree, tree: str, branch: str | None, whole: bool = False, recycle: bool = True) -> None:
    """Register the worktree, write the files of a tree, and seal it. `whole` ignores the source's sparse patterns."""
    git = worktree.git.configured("checkout.workers=0", *["core.sparseCheckout=false"] * whole)
    asked = Meanwhile(lambda: spares.kind_of(worktree.source_git))
    try:
        register(worktree, branch)
    finally:
        asked.wait()
    kind = asked.result()
    files.remove(worktree.file("seal"))
    if not (kind and recycle and spares.take(git, tree, kind, worktree.keep, worktree.file("seal"))):
        git.run("read-tree", "--reset", "-u", tree)
    if kind:
        seal.make(worktree.file("seal"), git, tree, None if has_submodules(git) else kind)


def has_submodules(git: Git) -> bool:
    return os.path.lexists(os.path.join(git.root, ".gitmodules"))


def put(git: Git, entries: Mapping[str, Entry]) -> None:
    """Make these paths of a checkout of ours hold these entries."""
    for path, new in entries.items():
        if not trees.is_gitlink(new) and files.lstat_below(git.root, path):
            files.remove(os.path.join(git.root, path))
            files.prune_parents(git.root, path)
    blobs.write_out(git, {path: new for path, new in entries.items() if not trees.is_gitlink(new)}, git.root)
