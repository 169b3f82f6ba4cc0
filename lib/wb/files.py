"""Files as they are on disk: stamps, copies and removal. Nothing here follows a link."""

from __future__ import annotations

import fcntl
import hashlib
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wb import state

DRAFT_PREFIX = ".wb-draft-"  # a file on its way into a checkout
_FICLONE = 0x40049409


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def parents(path: str) -> list[str]:
    """The folders above a relative path, outermost first."""
    return [path[:end] for end, char in enumerate(path) if char == "/" and end < len(path) - 1]


def inside(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def lstat(path: str) -> os.stat_result | None:
    try:
        return os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None


def lstat_below(root: str, path: str) -> os.stat_result | None:
    """As git sees it: what lies behind a linked folder is not there."""
    if any(os.path.islink(os.path.join(root, parent)) for parent in parents(path)):
        return None
    return lstat(os.path.join(root, path.rstrip("/")))


def is_folder(path: str) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)


def walk(root: str, path: str) -> Iterator[str]:
    """Every file and link at or below `path`, relative to `root`."""
    path = path.rstrip("/")
    if not is_folder(os.path.join(root, path)):
        yield path
        return
    with suppress(PermissionError, FileNotFoundError):
        for name in sorted(os.listdir(os.path.join(root, path))):
            yield from walk(root, os.path.join(path, name))


def stamp(root: str, path: str) -> str:
    """A value that changes when a file, or any file in a folder, is written. No content is read."""
    found = ((name, lstat(os.path.join(root, name))) for name in walk(root, path))
    return digest([(name, s.st_mtime_ns, s.st_size, s.st_mode) for name, s in found if s])


def fingerprint(path: str) -> str | None:
    """The kind, permissions and bytes of a file or link; None where there is none."""
    status = lstat(path)
    if status is None or stat.S_ISDIR(status.st_mode):
        return None
    if not stat.S_ISREG(status.st_mode):
        return digest(os.readlink(path) if stat.S_ISLNK(status.st_mode) else status.st_mode)
    content = hashlib.sha256()
    with open(path, "rb") as stream:
        while block := stream.read(1 << 20):
            content.update(block)
    return digest(status.st_mode, content.hexdigest())


def copy(source: str, target: str) -> None:
    """Copy a file or link with its permissions, sharing blocks where the file system can."""
    os.makedirs(os.path.dirname(target), exist_ok=True)
    state.remove(target)
    if sys.platform == "linux" and stat.S_ISREG(os.lstat(source).st_mode):
        with suppress(OSError), open(source, "rb") as old, open(target, "xb") as new:
            fcntl.ioctl(new, _FICLONE, old.fileno())
            shutil.copymode(source, target)
            return
    shutil.copy(source, target, follow_symlinks=False)


def link(source: str, target: str) -> None:
    """Give a file a second name; across file systems, copy it."""
    os.makedirs(os.path.dirname(target), exist_ok=True)
    try:
        os.link(source, target, follow_symlinks=False)
    except OSError:
        copy(source, target)


def remove(path: str) -> None:
    """Delete a file, a link or a whole folder, read-only parts included."""
    if not is_folder(path):
        state.remove(path)
        return
    shutil.rmtree(path, ignore_errors=True)
    with suppress(FileNotFoundError):
        os.chmod(path, 0o700)
        for name in os.listdir(path):
            remove(os.path.join(path, name))
        os.rmdir(path)


def prune_parents(root: str, path: str) -> None:
    """Remove the folders that deleting `path` left empty."""
    with suppress(OSError):
        for parent in reversed(parents(path)):
            os.rmdir(os.path.join(root, parent))


def umask() -> int:
    mask = os.umask(0o022)
    os.umask(mask)
    return mask


@contextmanager
def scratch() -> Iterator[str]:
    """A private folder that lasts for the block."""
    folder = state.folder("tmp", state.new_id())
    try:
        yield folder
    finally:
        remove(folder)


def with_executable(mode: int, executable: bool) -> int:
    """Permissions that git would read as executable, or not, and that are otherwise the same."""
    mode = stat.S_IMODE(mode)
    if bool(mode & 0o100) == executable:
        return mode
    return mode | 0o100 | (mode & 0o044) >> 2 if executable else mode & ~0o111
