"""One look at a checkout. It writes nothing: no object, and not the index."""

from __future__ import annotations

import os
import re
from collections.abc import Collection

from wb import files
from wb.background import Meanwhile
from wb.git.run import Git, GitError
from wb.git.trees import GITLINK, Entry, entry, is_gitlink

_STATUS = (
    "status --porcelain=v2 -z --branch --no-ahead-behind --no-renames --untracked-files=all --ignored=matching "
    "--ignore-submodules=dirty"
).split()
_MOST_PATHSPECS = 100
_CLOSED = r"(?s)could not open directory '(.+?)/': Permission denied"


class Scan:
    """How a checkout differs from its HEAD. With `only`, other paths may be left out."""

    def __init__(self, git: Git, only: Collection[str] = ()) -> None:
        self.head: str | None = None  # None while unborn
        self.branch: str | None = None  # None while detached
        self.staged: dict[str, Entry] = {}  # index entries that differ from HEAD's
        self.dirty: dict[str, Entry] = {}  # files that may differ from the index, with what the index has
        self.untracked: set[str] = set()
        self.intent: list[str] = []  # added with `git add -N`
        self.deleted: list[str] = []  # in the index, and not on disk
        self.unmerged: dict[str, list[str]] = {}  # with the blobs of their stages
        self.ignored: list[str] = []  # a folder ends in a slash
        self.nested: set[str] = set()  # submodules and repositories within
        self.flagged = False  # whether any entry is assume-unchanged or skip-worktree
        self.flags: dict[str, str] = {}  # those entries, with the letter that `ls-files -v` gives them

        paths = ("--", *only) if len(only) <= _MOST_PATHSPECS else ()
        has_submodules = os.path.lexists(os.path.join(git.root, ".gitmodules"))
        listing = Meanwhile(lambda: git.run("ls-files", "-z", "-v", *["--stage"] * has_submodules, *paths))
        try:
            status = git.attempt(*_STATUS, *paths)
        finally:
            listing.wait()
        if status.returncode:
            raise GitError(_STATUS, status.stderr)
        for line in os.fsdecode(status.stdout).split("\0")[:-1]:
            self._read_status(line)
        self.closed = set(re.findall(_CLOSED, os.fsdecode(status.stderr)))  # folders that git could not look into
        self._read_flags(git, listing.result(), has_submodules, paths)

    def paths(self) -> set[str]:
        """Every path with uncommitted work."""
        return {*self.staged, *self.dirty}

    def _read_status(self, line: str) -> None:
        kind, _, rest = line.partition(" ")
        if rest.startswith("branch.oid ") and kind == "#":
            self.head = None if rest.endswith("(initial)") else rest.split()[1]
        elif rest.startswith("branch.head ") and kind == "#":
            self.branch = None if rest.endswith(("(detached)", "(unknown)")) else rest.partition(" ")[2]
        elif kind == "!":
            self.ignored.append(rest)
        elif kind == "?" and rest.endswith("/"):
            self.nested.add(rest[:-1])
        elif kind == "?":
            self.untracked.add(rest)
            self.dirty[rest] = None
        elif kind == "u":
            _, _, _, mode, _, _, base, ours, theirs, path = rest.split(" ", 9)
            self.unmerged[path] = [oid for oid in (base, ours, theirs) if oid.strip("0")]
            self.dirty[path] = entry(mode, ours)
        elif kind == "1":
            letters, _, _, mode, work_mode, _, oid, path = rest.split(" ", 7)
            if letters[0] != ".":
                self.staged[path] = entry(mode, oid)
            if letters[1] == "A":
                self.intent.append(path)
                self.untracked.add(path)
            if letters[1] == "D":
                self.deleted.append(path)
            if work_mode == GITLINK:
                self.nested.add(path)
            if letters[1] != "." and not (mode == work_mode == GITLINK):
                self.dirty[path] = entry(mode, oid)

    def _read_flags(self, git: Git, listing: bytes, staged: bool, paths: tuple[str, ...]) -> None:
        """Status says nothing of flagged entries or of submodules that look clean."""
        if staged:
            self.nested.update(map(os.fsdecode, re.findall(rb"\0. 160000 [^\t]*\t([^\0]*)", b"\0" + listing)))
        if not re.search(rb"\0[a-zS]", b"\0" + listing):
            return
        self.flagged = True
        sparse = git.answer("config", "--type=bool", "core.sparseCheckout") == "true"
        listing = listing if staged else git.run("ls-files", "-z", "-v", "--stage", *paths)
        for row in re.findall(rb"\0([a-zS]) (\d+) (\w+) 0\t([^\0]*)", b"\0" + listing):
            flag, mode, oid, path = map(os.fsdecode, row)
            self.flags[path] = flag
            outside_cone = sparse and flag in "sS" and not files.lstat(os.path.join(git.root, path))
            if not outside_cone and not is_gitlink(mode):
                self.dirty[path] = entry(mode, oid)
