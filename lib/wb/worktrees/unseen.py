"""A worktree's files and notes as they lie on disk, for what its snapshot does not show."""

from __future__ import annotations

import os
import re
import stat

from wb import descendants, files, state
from wb.worktrees import seal
from wb.worktrees.record import Worktree


def mentioned(worktree: Worktree) -> set[str]:
    """Commits that only git's record of this worktree may know: its reflog, its own refs, a merge or rebase."""
    active = worktree.state == "active"
    folder = worktree.git.git_dir if active else worktree.file("archive", "git")
    others = ("index", "sharedindex", "gitdir", "commondir", "modules/", "reftable/", "lfs/")
    texts = [state.read_text(f"{folder}/{name}") for name in files.walk(folder, "") if not name.startswith(others)]
    if active and os.path.isdir(f"{folder}/reftable"):
        texts.append(worktree.git.answer("rev-list", "--walk-reflogs", "HEAD") or "")
    length = len(worktree.baseline["tree"])
    return {oid for text in texts for oid in re.findall(rf"\b[0-9a-f]{{{length}}}\b", text) if oid.strip("0")}


def _root(worktree: Worktree) -> str:
    """Where the files are. A finished archive holds only those that git cannot write again."""
    if worktree.state == "active":
        return worktree.path
    finished = os.path.exists(worktree.file("archive", "files.json"))
    return worktree.file("archive", "files") if finished else seal.parked(worktree.file("seal"))


def _archived_at(worktree: Worktree) -> int:
    status = files.lstat(worktree.file("archive", "git", "HEAD"))
    return status.st_ctime_ns if status else 0


def is_in_use(worktree: Worktree) -> bool:
    """Whether a process is inside the checkout of an archive that is not finished, and could still write there."""
    return descendants.any_inside(seal.parked(worktree.file("seal")))


def holds_work(worktree: Worktree, tree: str) -> bool:
    """A repository made in one of the tree's folders, which git passes over, or a file written since the archive."""
    root = _root(worktree)
    folders = worktree.repository.fields("ls-tree", "-r", "-d", "-z", tree)
    rows = (row.split("\t", 1) for row in folders)
    if any(" tree " in meta and os.path.lexists(f"{root}/{path}/.git") for meta, path in rows):
        return True
    if worktree.state != "archived":
        return False
    since, is_cache = _archived_at(worktree), worktree.rules.is_cache
    found = (files.lstat(f"{root}/{path}") for path in files.walk(root, "") if not is_cache(path))
    return is_in_use(worktree) or any(status and status.st_mtime_ns > since for status in found)


def copy_original(worktree: Worktree, looked_at: int, path: str, target: str) -> bool:
    """Copy a file's own bytes, which git's filters may have altered, unless it was written after the snapshot."""
    root = _root(worktree)
    status = files.lstat_below(root, path)
    if not (status and stat.S_ISREG(status.st_mode) and os.access(f"{root}/{path}", os.R_OK)):
        return False
    files.copy(f"{root}/{path}", target)
    status = os.lstat(f"{root}/{path}")
    if worktree.state == "active":
        return status.st_ctime_ns <= looked_at
    return status.st_mtime_ns <= _archived_at(worktree)  # linking it into the archive has moved its ctime
