"""Where a worktree starts: a commit, or the source checkout as it stands."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from wb import files, flock, names
from wb.errors import WbError
from wb.git import blobs, refs, snapshot, trees
from wb.git.run import Git, discover
from wb.git.scan import Scan
from wb.git.snapshot import Snapshot
from wb.git.trees import Entry
from wb.names import Rules
from wb.scope import Scope, literal

MODES = ("working-state", "head", "fresh")


class Start(NamedTuple):
    mode: str
    snapshot: Snapshot
    withheld: list[str]  # secrets in the source
    omitted: list[str]  # nested repositories and unreadable files
    raw_folder: str = ""  # holds the uncommitted files' own bytes, which git's filters may have altered
    raw: Mapping[str, Entry] = {}


def is_touched(source: Git, scan: Scan, scopes: list[Scope]) -> bool:
    """Whether there is uncommitted work in one of these scopes."""
    is_cache = Rules().is_cache
    touched = [path for path in scan.paths() if any(scope.covers(path) for scope in scopes) and not is_cache(path)]
    if scan.flagged and touched:  # a flagged file is listed whether or not it was edited
        found = snapshot.record(source, Rules(), scan, only=touched)
        touched = list({*trees.diff(source, found["tree"], found["work"]), *scan.staged, *scan.untracked} & {*touched})
    for path in scan.nested:
        near = any(scope.overlaps(Scope([literal(path)])) for scope in scopes)
        inner = discover(os.path.join(source.root, path)) if near else None
        if inner and inner.root != source.root:
            look = Scan(inner)
            moved = scan.head and trees.find(source, scan.head, [path])[path] != f"{trees.GITLINK} {look.head}"
            touched += [path] * bool(moved or look.paths())
    return bool(touched)


def capture(source: Git, mode: str, rules: Rules, scan: Scan | None, owner: str, raw_folder: str | None) -> Start:
    """Fix the starting point. Given a `raw_folder`, later edits in the source cannot reach it."""
    if mode != "working-state":
        if mode == "fresh":
            with _fetching(source):
                head: str | None = _fetch_default(source, owner)
        else:
            head = scan.head if scan else refs.tip(source, "HEAD")
        return Start(mode, _born(source, snapshot.of_commit(source, head)), _secrets(scan), [])
    scan = scan or Scan(source)
    found = _born(source, snapshot.record(source, rules, scan))
    uncommitted = trees.news(trees.diff(source, found["tree"], found["work"]))
    raw = {path: new for path, new in uncommitted.items() if new and not trees.is_gitlink(new)}
    raw = {path: new for path, new in raw.items() if files.lstat_below(source.root, path)}
    if raw_folder:
        for path in raw:
            with suppress(FileNotFoundError):
                files.copy(os.path.join(source.root, path), os.path.join(raw_folder, path))
    submodules = trees.find(source, found["index"], scan.nested)
    omitted = sorted(path for path in {*found["nested"], *scan.nested} if not submodules.get(path))
    withheld = sorted({*found["withheld"], *_secrets(scan)})
    intended = trees.find(source, found["work"], found["intent"])  # a secret or a cache is not there
    found["intent"] = [path for path, entry in intended.items() if entry or blobs.is_gone(source.root, path)]
    found["withheld"], found["nested"], found["unmerged"], found["branch"] = {}, {}, [], None
    return Start(mode, found, withheld, omitted, raw_folder or source.root, raw)


def _secrets(scan: Scan | None) -> list[str]:
    loose: Iterable[str] = (*scan.ignored, *scan.untracked) if scan else ()
    return sorted(filter(names.has_secret_name, loose))


def _born(source: Git, found: Snapshot) -> Snapshot:
    """A worktree needs a commit, so an empty one stands in for an unborn HEAD."""
    found["head"] = found["head"] or trees.commit(source, found["tree"], message="Empty start")
    return found


def remote_of(git: Git) -> str:
    remotes = git.text("remote").split()
    if "origin" in remotes or len(remotes) == 1:
        return "origin" if "origin" in remotes else remotes[0]
    raise WbError("USAGE", "the repository has no remote called origin", "git remote add origin URL")


def _fetching(source: Git) -> flock.Lock:
    return flock.mutex("fetch-" + files.digest(source.common_dir))


def drop_fetched(source: Git) -> None:
    """Delete the refs of fetches that were interrupted."""
    with _fetching(source):
        for ref in source.text("for-each-ref", "--format=%(refname)", "refs/wb/*/fresh").split():
            source.run("update-ref", "-d", ref)


def _fetch_default(source: Git, owner: str) -> str:
    remote, ref = remote_of(source), f"refs/wb/{owner}/fresh"
    quiet = "--quiet --no-tags --no-prune --no-write-fetch-head --no-recurse-submodules --no-auto-gc --refmap=".split()
    done = source.as_user("-c", "core.hooksPath=/dev/null", "fetch", *quiet, "--", remote, f"+HEAD:{ref}")
    if done.returncode:
        message = f"cannot fetch the default branch of {remote}: {done.stderr.decode(errors='replace').strip()}"
        raise WbError("FETCH_FAILED", message, f"check that git fetch {remote} works, or start from head")
    head = source.text("rev-parse", ref)
    source.run("update-ref", "-d", ref)
    return head
