"""Spare checkouts: scrubbed after use, and handed to the next worktree in place of a new one."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Callable
from contextlib import suppress

from wb import descendants, files, flock, state
from wb.config import Config
from wb.errors import WbError
from wb.git import trees
from wb.git.run import Git, nul_joined
from wb.names import Patterns
from wb.worktrees import seal

_LEAST_FREE_BYTES = 2 << 30
_SHARE_OF_FREE_DISK = 0.1
_CONVERSION = r"^(core\.(autocrlf|eol|symlinks|ignorecase|attributesfile|sparsecheckout)|filter\.|index\.|attr\.|lfs\.)"


def kind_of(git: Git) -> str | None:
    """A name for all that decides how git writes files here; None for a sparse checkout."""
    settings = dict(
        line.partition(" ")[::2] for line in (git.answer("config", "--get-regexp", _CONVERSION) or "").split("\n")
    )
    if settings.pop("core.sparsecheckout", "false").lower() not in ("false", "no", "off", "0"):
        return None
    default = os.path.join(os.environ.get("XDG_CONFIG_HOME") or "~/.config", "git", "attributes")
    sources = (settings.get("core.attributesfile", default), f"{git.common_dir}/info/attributes", "/etc/gitattributes")
    attributes = [state.read_text(os.path.expanduser(source)) for source in sources]
    settings.pop("lfs.repositoryformatversion", None)
    how = files.digest(settings, attributes, files.umask(), os.environ.get("GIT_LFS_SKIP_SMUDGE"))
    return f"{files.digest(git.common_dir)}-{how}"


def of_repository(common_dir: str | None) -> list[str]:
    prefix = files.digest(common_dir) if common_dir else ""
    found = []
    for name in state.names("spares"):
        with suppress(WbError):  # one from a newer wb is left alone
            if name.startswith(prefix):
                seal.read(state.path("spares", name))
                found.append(state.path("spares", name))
    return found


def size_of(spares: list[str]) -> int:
    return sum(int(state.read_text(os.path.join(spare, "size")) or 0) for spare in spares)


def take(git: Git, tree: str, kind: str, keep: list[str], holding: str) -> bool:
    """Fill the empty worktree `git` from a spare, if one fits. `holding` is a folder for what is left of it."""
    for name in state.names("spares"):
        spare = state.path("spares", name)
        try:
            found = seal.read(spare) if name.startswith(kind) else None
            if not found or state.read_text(os.path.join(spare, "keep")) not in ("", files.digest(keep)):
                continue
            changed = trees.diff(git, found["tree"], tree)
            if any(os.path.basename(path) == ".gitattributes" or trees.is_gitlink(*c) for path, c in changed.items()):
                continue
            os.rename(spare, holding)
        except (OSError, WbError):  # another process took it, or git gc took its tree
            continue
        os.unlink(os.path.join(holding, "seal.json"))  # so that after a crash, what is left is not taken for a spare
        os.rename(os.path.join(git.root, ".git"), os.path.join(seal.parked(holding), ".git"))
        os.rename(seal.parked(holding), git.root)
        index = shutil.move(os.path.join(holding, "index"), os.path.join(git.git_dir, "index"))
        os.utime(index)  # every file is known to be clean, so git need not hash those as young as the index
        files.remove(holding)
        if changed and git.attempt("read-tree", "-m", "-u", found["tree"], tree).returncode:
            git.run("read-tree", "--reset", "-u", tree)
        return True
    return False


def has_room(common_dir: str, size: int, most: int) -> bool:
    """Make room in a repository's pool by dropping its oldest spare; False where the disk is short."""
    free = shutil.disk_usage(state.home()).free
    pool = sorted(of_repository(common_dir), key=lambda spare: (files.lstat(spare) or os.stat("/")).st_mtime)
    if most < 1 or free < _LEAST_FREE_BYTES:
        return False
    evicted = pool[: max(len(pool) - most + 1, 0)]
    if size_of(of_repository(None)) - size_of(evicted) + size > free * _SHARE_OF_FREE_DISK:
        return False
    for spare in evicted:
        with suppress(FileNotFoundError):
            os.rename(spare, os.path.join(state.folder("trash"), state.new_id()))
    return True


def offer(folder: str, source: Git, config: Config, survey: seal.Survey | None = None, most: int | None = None) -> bool:
    """Scrub a parked checkout and move it to the pool. On any doubt leave it where it is, to be deleted."""
    found, root, most = seal.read(folder), seal.parked(folder), config["spares"] if most is None else most
    if not (found and found["kind"] and most and files.is_folder(root)) or descendants.any_inside(root):
        return False
    if kind_of(source) != found["kind"]:
        return False
    survey = survey or seal.survey(folder, source.common_dir, found["mark"])
    if not all(_is_plain(os.path.join(root, path)) for path in survey.folders):
        return False
    git, kept = seal.git_for(folder, source.common_dir), _clear(root, survey, config["keep"])
    if rewritten := [*survey.touched, *survey.absent]:
        git.run("checkout-index", "--force", "--index", "-z", "--stdin", stdin=nul_joined(rewritten))
    size = survey.size + _size_of_ignored(git, kept)
    state.write_text(os.path.join(folder, "size"), str(size))
    if kept:
        state.write_text(os.path.join(folder, "keep"), files.digest(config["keep"]))
    with flock.mutex("spares"):
        if not has_room(source.common_dir, size, most):
            return False
        os.rename(folder, os.path.join(state.folder("spares"), f"{found['kind']}-{state.new_id()}"))
    return True


def _is_plain(folder: str) -> bool:
    """A new owner or extended attributes would pass to the folder's next user."""
    status, usual = os.lstat(folder), os.lstat(state.home())
    listed: Callable[[str], object] = getattr(os, "listxattr", lambda _: [])
    return (status.st_uid, status.st_gid, listed(folder)) == (usual.st_uid, usual.st_gid, listed(state.home()))


def _clear(root: str, survey: seal.Survey, keep: list[str]) -> list[str]:
    """Delete all that git did not write, but the folders to keep, which are returned."""
    is_kept, kept = Patterns(keep).match, []
    for path in (*survey.foreign, *survey.touched):
        if is_kept(path) and files.is_folder(os.path.join(root, path)) and path not in survey.absent:
            kept.append(path)
        else:
            files.remove(os.path.join(root, path))
    for path in survey.folders:
        os.chmod(os.path.join(root, path), 0o777 & ~files.umask() | os.stat(state.home()).st_mode & stat.S_ISGID)
    return kept


def _size_of_ignored(git: Git, kept: list[str]) -> int:
    """Delete from the kept folders what git does not ignore, since that was somebody's work, and measure the rest."""
    for path in git.fields("ls-files", "-z", "--others", "--exclude-standard", "--", *kept) if kept else ():
        files.remove(os.path.join(git.root, path.rstrip("/")))
        files.prune_parents(git.root, path)
    found = (files.lstat(os.path.join(git.root, name)) for path in kept for name in files.walk(git.root, path))
    return sum(status.st_blocks * 512 for status in found if status)
