"""Changing a target all or nothing. A journal holds each file as it was and as it will be, before either is touched."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from wb import files, flock, state
from wb.errors import WbError
from wb.git import blobs, trees
from wb.git.run import Git
from wb.git.scan import Scan
from wb.git.trees import Entry
from wb.worktrees.landing import Landing, dirty, overlap

_BEFORE, _AFTER = 0, 1
_SIDES = ("before", "after")


def turn(target: Git) -> flock.Lock:
    """Deliveries into one target take turns."""
    return flock.mutex("target-" + files.digest(target.root))


def require_index_free(target: Git) -> None:
    if os.path.lexists(lock := os.path.join(target.git_dir, "index.lock")):
        hint = "wait for that command to end; if none is running, delete the file"
        raise WbError("BUSY", f"another git command is using the target: {lock} exists", hint, paths=[lock])


class Journal:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        stored = state.read_if_whole(f"{folder}/journal.json", "target", "files", "index")
        if stored is None:
            raise WbError("STATE_CORRUPT", f"the undo point {folder} is damaged", "take the change back with git")
        self.target = Git(*stored["target"])
        self.files: dict[str, list[str | None]] = stored["files"]  # fingerprints, before and after
        self.index: dict[str, list[Entry]] = stored["index"]  # entries, before and after, of every path touched
        self.committed: dict[str, Entry] = stored["committed"]
        self.earlier: Any = stored["earlier"]  # how far delivery had got before
        self._new_folders: list[str] = stored["new_folders"]
        self._tree: str = stored["tree"]
        self._flags: dict[str, str] = stored["flags"]  # these two are what setting an index entry wipes out
        self._intent: list[str] = stored["intent"]

    @classmethod
    def write(
        cls, folder: str, target: Git, landing: Landing, original: Callable[[str, str], bool], earlier: object
    ) -> Journal:
        """`original` copies a file from the worktree. Filters run here, so one that fails changes nothing."""
        os.makedirs(folder)
        copied = {path for path in landing.unmixed() if original(path, f"{folder}/after/{path}")}
        blobs.write_out(target, {p: c.new for p, c in landing.files.items() if p not in copied}, f"{folder}/after")
        fingerprints, allowed = {}, 0o777 & ~files.umask()
        for path, change in landing.files.items():
            old, new = os.path.join(target.root, path), f"{folder}/after/{path}"
            existed = change.old and files.lstat_below(target.root, path)
            if existed:
                files.copy(old, f"{folder}/before/{path}")
                if files.fingerprint(f"{folder}/before/{path}") != landing.seen[path]:
                    raise dirty([path])
            if change.new and not os.path.islink(new):
                kept = existed.st_mode if existed and not os.path.islink(old) else os.stat(new).st_mode & allowed
                if not (existed and change.old and change.old[:6] == change.new[:6]):  # core.fileMode may be off
                    kept = files.with_executable(kept, change.new.startswith("100755"))
                os.chmod(new, kept)
            fingerprints[path] = [landing.seen[path] if existed else None, change.new and files.fingerprint(new)]
        paths = {*landing.files, *landing.index}
        staged = trees.find(target, landing.target["index"], paths)
        parents = {parent for path in landing.files for parent in files.parents(path)}
        stored = {
            "target": target[:3],
            "files": fingerprints,
            "index": {path: landing.index.get(path, [staged[path]] * 2) for path in paths},
            "committed": trees.find(target, landing.target["tree"], paths),
            "new_folders": [parent for parent in parents if not files.is_folder(os.path.join(target.root, parent))],
            "tree": landing.target["tree"],
            "flags": {path: flag for path, flag in landing.scan.flags.items() if path in landing.index},
            "intent": [path for path in landing.target["intent"] if any(overlap(path, p) for p in landing.index)],
            "earlier": earlier,
        }
        state.write(f"{folder}/journal.json", stored)
        return cls(folder)

    def apply(self) -> None:
        """Write the files, look again, then stage. The caller reverts if this raises."""
        missed = self._write_files(_AFTER) or [
            path for path, sides in self.files.items() if self._read(path) != sides[_AFTER]
        ]
        if missed:
            raise dirty(missed)
        self._stage({path: new for path, (old, new) in self.index.items() if old != new})

    def _stage(self, entries: dict[str, Entry]) -> None:
        blobs.stage(self.target, entries, self._tree)
        blobs.flag(self.target, {path: flag for path, flag in self._flags.items() if entries.get(path)})

    def revert(self) -> list[str]:
        """Put back all that still holds what was delivered, and list what has been edited since; safe to repeat."""
        if changed := {path: sides for path, sides in self.index.items() if sides[_BEFORE] != sides[_AFTER]}:
            staged = self._entries()[1]
            self._stage({path: old for path, (old, new) in changed.items() if staged[path] == new})
        edited = self._write_files(_BEFORE)
        blobs.intend(self.target, self._intent)
        return edited

    def edited(self) -> list[str]:
        """Delivered paths that have been edited, staged or committed since."""
        committed, staged = self._entries()
        moved = {
            p for p, sides in self.index.items() if staged[p] != sides[_AFTER] or committed[p] != self.committed[p]
        }
        crowded = {p for p, (old, _) in self.files.items() if old and self._is_blocked(p)}
        return sorted(
            moved | crowded | {path for path, sides in self.files.items() if self._read(path) != sides[_AFTER]}
        )

    def is_reverted(self) -> bool:
        """Whether the user has already put everything back by hand."""
        if any(self._read(path) != sides[_BEFORE] for path, sides in self.files.items()):
            return False
        return self._entries() == (self.committed, {path: sides[_BEFORE] for path, sides in self.index.items()})

    def _entries(self) -> tuple[dict[str, Entry], dict[str, Entry]]:
        scan = Scan(self.target, self.index)
        committed = trees.find(self.target, scan.head, self.index) if scan.head else dict.fromkeys(self.index)
        return committed, {**committed, **scan.staged}

    def _read(self, path: str) -> str | None:
        root = self.target.root
        return files.fingerprint(os.path.join(root, path)) if files.lstat_below(root, path) else None

    def _is_blocked(self, path: str) -> bool:
        """Whether something that is not in the journal stands where this file, or a folder above it, must go."""
        root = self.target.root
        above = [p for p in files.parents(path) if files.lstat(f"{root}/{p}") and not files.is_folder(f"{root}/{p}")]
        there = above[:1] or (files.walk(root, path) if files.lstat_below(root, path) else ())
        return any(found not in self.files for found in there)

    def _write_files(self, side: int) -> list[str]:
        root, missed = self.target.root, []
        for path in sorted(self.files, key=lambda path: self.files[path][side] is not None):  # deletions first
            file, found = os.path.join(root, path), self._read(path)
            draft = os.path.join(os.path.dirname(file), files.DRAFT_PREFIX + os.path.basename(self.folder))
            state.remove(draft)
            if found == self.files[path][side]:
                continue
            if found != self.files[path][1 - side] or self._is_blocked(path):
                missed.append(path)
            elif self.files[path][side] is None:
                os.unlink(file)
                if side == _AFTER:
                    files.prune_parents(root, path)
            elif files.is_folder(file) and any(files.walk(root, path)):
                missed.append(path)
            else:
                files.copy(f"{self.folder}/{_SIDES[side]}/{path}", draft)
                if files.is_folder(file):
                    files.remove(file)
                os.replace(draft, file)
        for folder in sorted(self._new_folders, reverse=True) if side == _BEFORE else ():
            with suppress(OSError):
                os.rmdir(os.path.join(root, folder))
        return missed
