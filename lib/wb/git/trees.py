"""Trees: reading, editing and comparing them, at a cost that follows the change and not the repository."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import IO, NamedTuple

from wb.git.run import MET_GC, Git, GitError, nul_joined

Entry = str | None  # "MODE OID", or None where there is no file
Listing = tuple[str, dict[str, str]]  # a tree's id, and its entries by name
GITLINK = "160000"
_TREE = "40000"
_MOST_REMEMBERED = 50_000  # entries


class Change(NamedTuple):
    old: Entry
    new: Entry


def entry(mode: str, oid: str) -> Entry:
    return f"{mode} {oid}" if mode.strip("0") else None


def is_gitlink(*entries: Entry) -> bool:
    return any(found and found.startswith(GITLINK) for found in entries)


class _Memory:
    """The trees that this process has read or written. An id always means the same tree, so none goes stale."""

    def __init__(self) -> None:
        self._trees: dict[tuple[str, str], Listing] = {}
        self._size = 0

    def get(self, git: Git, id: str) -> Listing | None:
        return self._trees.get((git.common_dir, id))

    def put(self, git: Git, id: str, tree: Listing) -> None:
        if self._size > _MOST_REMEMBERED:
            self._trees, self._size = {}, 0
        self._trees[git.common_dir, id] = tree
        self._size += len(tree[1]) + 1


_memory = _Memory()


class Trees:
    """A conversation with `cat-file` and `mktree`, each started when first needed."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._children: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Trees:
        return self

    def __exit__(self, *_: object) -> None:
        for child in self._children.values():
            with suppress(ValueError, OSError):
                child.communicate()

    def _ask(self, request: bytes, *command: str, again: bool = False) -> tuple[list[str], IO[bytes]]:
        if command[0] not in self._children:
            self._children[command[0]] = self._git.start(*command)
        child = self._children[command[0]]
        assert child.stdin
        assert child.stdout
        with suppress(BrokenPipeError):
            child.stdin.write(request)
            child.stdin.flush()
        reply = child.stdout.readline()
        if not reply or reply.endswith(b"missing\n"):
            said = reply or self._children.pop(command[0]).communicate()[1]
            if MET_GC in said and not again:
                return self._ask(request, *command, again=True)
            raise GitError(command, said)
        return reply.decode().split(), child.stdout

    def _load(self, id: str) -> Listing:
        """`id` is a tree's or a commit's, never a ref."""
        if known := _memory.get(self._git, id):
            return known
        (oid, _, size), stream = self._ask(f"{id}^{{tree}}\n".encode(), "cat-file", "--batch")
        rows = re.findall(rb"(?s)0*(\d+) ([^\0]+)\0(.{%d})" % (len(oid) // 2), stream.read(int(size) + 1))
        tree = oid, {os.fsdecode(name): f"{mode.decode()} {raw.hex()}" for mode, name, raw in rows}
        for name in {id, oid}:
            _memory.put(self._git, name, tree)
        return tree

    def _write(self, listing: dict[str, str]) -> str:
        kinds = {_TREE: "tree", GITLINK: "commit"}
        rows = ((name, *found.split()) for name, found in listing.items())
        request = nul_joined(f"{mode} {kinds.get(mode, 'blob')} {oid}\t{name}" for name, mode, oid in rows)
        oid = self._ask(request + b"\0", "mktree", "-z", "--batch", "--missing")[0][0]
        _memory.put(self._git, oid, (oid, listing))
        return oid

    def of(self, commit: str | None) -> str:
        """A commit's tree; the empty tree for an unborn HEAD."""
        return self._load(commit)[0] if commit else self._write({})

    def find(self, tree: str, path: str) -> Entry:
        """The file, link or submodule at a path."""
        name, _, rest = path.partition("/")
        found = self._load(tree)[1].get(name)
        if found and found.startswith(_TREE):
            return self.find(found.split()[1], rest) if rest else None
        return None if rest else found

    def below(self, tree: str, path: str) -> list[str]:
        """Every file, link and submodule in the folder at a path."""
        for name in path.split("/"):
            mode, _, tree = self._load(tree)[1].get(name, "").partition(" ")
            if mode != _TREE:
                return []
        inside = self._git.fields("ls-tree", "-r", "-z", "--name-only", tree)
        return [f"{path}/{name}" for name in inside]

    def edit(self, tree: str, changes: Mapping[str, Entry]) -> str:
        """The tree with these paths replaced or removed."""
        return (self._edit(tree, changes) or self.of(None)) if changes else tree

    def _edit(self, tree: str | None, changes: Mapping[str, Entry]) -> str | None:
        listing = dict(self._load(tree)[1]) if tree else {}
        below: dict[str, dict[str, Entry]] = {}
        for path, new in changes.items():
            name, _, rest = path.partition("/")
            if rest:
                below.setdefault(name, {})[rest] = new
            elif new:
                listing[name] = new
            elif not listing.get(name, _TREE).startswith(_TREE):
                del listing[name]
        for name, inner in below.items():
            mode, _, oid = listing.get(name, "").partition(" ")
            if subtree := self._edit(oid if mode == _TREE else None, inner):
                listing[name] = f"{_TREE} {subtree}"
            elif mode == _TREE:
                del listing[name]
        return self._write(listing) if listing else None


def edit(git: Git, tree: str, changes: Mapping[str, Entry]) -> str:
    with Trees(git) as trees:
        return trees.edit(tree, changes)


def find(git: Git, tree: str, paths: Iterable[str]) -> dict[str, Entry]:
    with Trees(git) as trees:
        return {path: trees.find(tree, path) for path in paths}


def diff(git: Git, old: str, new: str) -> dict[str, Change]:
    """The paths that differ. A rename is a deletion and an addition."""
    if old == new:
        return {}
    fields = _indexless(git).fields(
        "diff-tree", "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=none", old, new
    )
    rows = ((path, *meta[1:].split()) for meta, path in zip(fields[::2], fields[1::2], strict=True))
    return {path: Change(entry(was, a), entry(now, b)) for path, was, now, a, b, _ in rows}


def news(changes: Mapping[str, Change]) -> dict[str, Entry]:
    return {path: change.new for path, change in changes.items()}


def write_patch(git: Git, old: str, new: str, file: str) -> None:
    """A patch for `git apply`, whatever the user's diff settings."""
    flags = "-p -M --binary --full-index --no-ext-diff --no-textconv --no-color --src-prefix=a/ --dst-prefix=b/"
    with open(file, "wb") as stream:
        if old != new:
            _indexless(git).run("diff-tree", *flags.split(), old, new, stdout=stream)


def _indexless(git: Git) -> Git:
    """diff-tree reads the whole index before it starts, though it needs none."""
    return git.with_index(os.path.join(git.git_dir, "no-index"))


def commit(git: Git, tree: str, *parents: str, message: str = "wb") -> str:
    """A bookkeeping commit that no ref points to."""
    return git.text("commit-tree", "--no-gpg-sign", "-m", message, *(f"-p{parent}" for parent in parents), tree)


def merge_commits(git: Git, ours: str, theirs: str) -> tuple[str, list[str]]:
    """The merged tree and the paths in conflict, worked out without touching a file."""
    args = ("merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ours, theirs)
    done = git.attempt(*args)
    tree, *conflicts = os.fsdecode(done.stdout).rstrip("\0").split("\0")
    if done.returncode > 1 or not re.fullmatch("[0-9a-f]{40,}", tree):  # exit 1 also means a bad revision
        raise GitError(args, done.stderr)
    return tree, conflicts or ["."] * done.returncode


def merge(git: Git, base: str, ours: str, theirs: str) -> tuple[str, list[str]]:
    """Merge three trees. Stand-in commits make `base` the merge base on every supported git."""
    root = commit(git, base)
    return merge_commits(git, commit(git, ours, root), commit(git, theirs, root))
