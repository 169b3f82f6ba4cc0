"""Snapshots: HEAD, the index's tree and the files' tree, with a list of all that a tree cannot hold."""

from __future__ import annotations

import os
import stat
from collections.abc import Collection, Iterable
from typing import Final, NamedTuple, TypedDict

from wb import files, names
from wb.git import blobs, trees
from wb.git.run import Git, GitError, discover
from wb.git.scan import Scan
from wb.git.trees import Change, Entry, Trees
from wb.names import Rules


class Snapshot(TypedDict):
    head: str | None
    branch: str | None
    tree: str  # HEAD's
    index: str
    work: str
    modes: dict[str, int]  # permissions of new files, which git would round to 644 or 755
    intent: list[str]
    unmerged: list[str]  # the blobs of conflict stages
    plain_index: bool  # whether the `index` tree says all there is to say about the index
    nested: dict[str, str]  # this and the next two: a stamp for each path left out of `work`
    withheld: dict[str, str]
    ignored: dict[str, str]


STAMPED: Final = ("nested", "withheld", "ignored")


class Changes(NamedTuple):
    """What happened in a checkout between two snapshots."""

    files: dict[str, Change]
    staged: dict[str, Change]  # from the baseline's files, so that staging inherited work is no change
    sensitive: list[str]
    unrecorded: list[str]
    ignored: list[str]


def of_commit(git: Git, commit: str | None) -> Snapshot:
    """What a clean checkout of the commit would give."""
    with Trees(git) as store:
        return _blank(commit, store.of(commit))


def _blank(head: str | None, tree: str) -> Snapshot:
    return Snapshot(
        head=head,
        branch=None,
        tree=tree,
        index=tree,
        work=tree,
        modes={},
        intent=[],
        unmerged=[],
        plain_index=True,
        nested={},
        withheld={},
        ignored={},
    )


def token(snapshot: Snapshot) -> str:
    extras = [sorted(part.items()) for part in (snapshot["modes"], snapshot["nested"], snapshot["withheld"])]
    return files.digest(snapshot["head"], snapshot["index"], snapshot["work"], extras)


def take(git: Git, rules: Rules, baseline: Snapshot | None = None, scan: Scan | None = None) -> Snapshot:
    """A snapshot that also stamps ignored files and nested repositories.

    With a baseline, its files stay in even if they are ignored by now, and what it left out stays out.
    """
    scan = scan or Scan(git)
    snapshot = record(git, rules, scan, baseline)
    ignored = [path for path in scan.ignored if not rules.is_cache(path)]
    if baseline:
        inherited = trees.find(git, baseline["work"], [path for path in ignored if not path.endswith("/")])
        ignored = [path for path in ignored if not inherited.get(path)]
        ignored += [path for path in baseline["ignored"] if files.lstat_below(git.root, path)]
    snapshot["ignored"] = stamps(git.root, rules, ignored)
    for path in scan.nested:
        if not rules.is_cache(path) and not (baseline and under(path, baseline["ignored"])):
            snapshot["nested"][path] = nested_stamp(git.root, path, rules)
    snapshot["nested"].update({path: "closed" for path in scan.closed if not rules.is_cache(path)})
    return snapshot


def stamps(root: str, rules: Rules, paths: Iterable[str]) -> dict[str, str]:
    """Dependency folders are only known to be there: walking them would cost more than the job."""
    return {path: "" if rules.is_dependency(path) else files.stamp(root, path) for path in paths}


def record(
    git: Git, rules: Rules, scan: Scan, baseline: Snapshot | None = None, only: Collection[str] | None = None
) -> Snapshot:
    """The trees of a scan. With `only`, other uncommitted files are taken as they are staged."""
    with Trees(git) as store:
        same_head = baseline and baseline["head"] == scan.head
        snapshot = _blank(scan.head, baseline["tree"] if baseline and same_head else store.of(scan.head))
        snapshot["branch"] = scan.branch
        snapshot["unmerged"] = [oid for stages in scan.unmerged.values() for oid in stages]
        snapshot["index"] = store.edit(snapshot["tree"], scan.staged)
        # Status shows an intent to add whose file has gone as if it were a deleted, empty file.
        lapsed = [path for path in scan.deleted if not store.find(snapshot["index"], path)]
        snapshot["intent"] = [*scan.intent, *lapsed]
        snapshot["plain_index"] = not (scan.flagged or snapshot["intent"] or scan.unmerged)
        start = baseline["work"] if baseline else snapshot["index"]
        moved = trees.diff(git, start, snapshot["index"])
        # A file of the baseline that the index has dropped is read from disk, whether or not it is ignored by now.
        dropped = {path: change.old for path, change in moved.items() if not change.new}
        unread = {path: old for path, old in {**scan.dirty, **dropped}.items() if only is None or path in only}
        found = trees.news(moved)
        left_out = baseline["ignored"] if baseline else {}
        missing = {**dropped, **{path: scan.dirty.get(path) for path in scan.deleted}}
        gone = {old[7:] for path, old in missing.items() if old and not files.lstat_below(git.root, path)}

        for path in {*found, *unread}:
            old = store.find(start, path)
            status = files.lstat_below(git.root, path)
            is_file = status is not None and (stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode))
            if trees.is_gitlink(old, found.get(path)):
                snapshot["nested"][path] = files.digest(found.get(path, old), status and is_file)
            elif not is_file and path in unread:
                found[path] = None
                del unread[path]
                continue
            elif rules.is_cache(path) or (not old and under(path, left_out)):
                pass
            elif not old and names.is_secret(git.root, path) and not _was_renamed(git, path, gone):
                snapshot["withheld"][path] = files.stamp(git.root, path)
            elif status and stat.S_ISREG(status.st_mode) and not os.access(os.path.join(git.root, path), os.R_OK):
                snapshot["nested"][path] = files.stamp(git.root, path)
            else:
                if status and not old and stat.S_ISREG(status.st_mode) and not status.st_mode & 0o044:
                    snapshot["modes"][path] = stat.S_IMODE(status.st_mode)
                continue
            found.pop(path, None)
            unread.pop(path, None)

        stored = blobs.store(git, unread)
        for path in unread.keys() - stored.keys():  # a name that git refuses, such as .GIT
            snapshot["nested"][path] = files.stamp(git.root, path)
        found.update(stored)
        snapshot["work"] = store.edit(start, {p: new for p, new in found.items() if new != store.find(start, p)})
    return snapshot


def _was_renamed(git: Git, path: str, gone: Collection[str]) -> bool:
    """A tracked certificate or key under a new name is in the repository already. This writes no object."""
    if not (gone and os.path.isfile(file := os.path.join(git.root, path)) and os.path.getsize(file)):
        return False
    return git.answer("hash-object", "--", path) in gone


def under(path: str, entries: Collection[str]) -> bool:
    """Whether a path is one of these ignored entries, or lies in one that is a folder."""
    return path in entries or any(f"{folder}/" in entries for folder in (*files.parents(path), path))


def nested_stamp(root: str, path: str, rules: Rules) -> str:
    """A value that changes with any work in a submodule or nested repository."""
    folder = os.path.join(root, path)
    try:
        git = discover(folder) if files.is_folder(folder) and os.path.lexists(f"{folder}/.git") else None
        if not git or git.root != folder:
            return files.stamp(root, path)
        scan = Scan(git)
        refs = git.text("for-each-ref", "refs/heads", "refs/stash", "refs/tags")
    except GitError:
        return files.stamp(root, path)
    loose = stamps(folder, rules, (name for name in (*scan.dirty, *scan.ignored) if not rules.is_cache(name)))
    inner = {name: nested_stamp(folder, name, rules) for name in scan.nested}
    reflog = files.stamp(git.git_dir, "logs/HEAD")
    return files.digest(scan.head, refs, reflog, [sorted(part.items()) for part in (scan.staged, loose, inner)])


def compare(git: Git, rules: Rules, old: Snapshot, new: Snapshot) -> Changes:
    changed = trees.diff(git, old["work"], new["work"])
    was, now = {**old["ignored"], **old["withheld"]}, {**new["ignored"], **new["withheld"]}
    touched = sorted(path for path in {*was, *now} if was.get(path) != now.get(path))
    sensitive = [
        path
        for path in touched
        if path in new["withheld"] or path in old["withheld"] or (path in was and names.has_secret_name(path))
    ]
    nested = {*old["nested"], *new["nested"]}
    return Changes(
        files=changed,
        staged=_staged(git, rules, old, new, changed),
        sensitive=sensitive,
        unrecorded=sorted(path for path in nested if old["nested"].get(path) != new["nested"].get(path)),
        ignored=[path for path in touched if path not in new["withheld"] and path not in old["withheld"]],
    )


def _staged(git: Git, rules: Rules, old: Snapshot, new: Snapshot, changed: dict[str, Change]) -> dict[str, Change]:
    staged: dict[str, Change] = {}
    with Trees(git) as store:
        for path, change in trees.diff(git, old["index"], new["index"]).items():
            inherited: Entry = store.find(old["work"], path)
            unstaged_again = change.new == store.find(old["tree"], path) != store.find(new["work"], path)
            left_out = path not in changed and (
                rules.is_cache(path)
                or (not inherited and (under(path, old["ignored"]) or names.has_secret_name(path)))
                or path in new["withheld"]
            )
            if change.new != inherited and not (unstaged_again or left_out or trees.is_gitlink(*change)):
                staged[path] = Change(inherited, change.new)
    return staged
