"""Refs that keep wb's objects safe from `git gc`."""

from __future__ import annotations

from collections.abc import Iterable

from wb.git.run import Git
from wb.git.snapshot import Snapshot


def objects_of(snapshot: Snapshot) -> set[str]:
    """What must be kept for a snapshot to stay readable."""
    own = {snapshot["index"], snapshot["work"], *snapshot["unmerged"]} - {snapshot["tree"]}
    return own | ({snapshot["head"]} if snapshot["head"] else set())


def pin(git: Git, owner: str, oids: Iterable[str]) -> None:
    """Each object gets a ref of its own: a ref to a tree stays out of `git log --all`, which a commit would not."""
    _update(git, [f"update refs/wb/{owner}/{oid} {oid}" for oid in set(oids)])


def unpin(git: Git, owner: str) -> None:
    pins = git.text("for-each-ref", "--format=%(refname)", f"refs/wb/{owner}/").split()
    _update(git, [f"delete {ref}" for ref in pins])


def _update(git: Git, commands: list[str]) -> None:
    if commands:
        git.run("update-ref", "--stdin", stdin="".join(f"{command}\n" for command in commands).encode())


def tip(git: Git, ref: str) -> str | None:
    return git.answer("rev-parse", "--quiet", "--verify", f"{ref}^{{commit}}")
