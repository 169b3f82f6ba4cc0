"""Making a worktree from a starting point."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wb import files, state
from wb.config import Config
from wb.errors import WbError
from wb.git import blobs, refs, snapshot, trees
from wb.git.run import Git
from wb.git.snapshot import Snapshot
from wb.names import Patterns
from wb.worktrees import checkout, extras, record, removal
from wb.worktrees.record import Worktree
from wb.worktrees.start import Start


def plan(id: str, source: Git, start: Start, lifetime: str, config: Config) -> Worktree:
    worktree = Worktree(id, source, start.mode, lifetime, copy.deepcopy(start.snapshot))
    worktree.ignore, worktree.keep = config["ignore"], config["keep"]
    worktree.withheld, worktree.omitted = start.withheld, start.omitted
    worktree.needs_setup = bool(config["setup"])
    return worktree


@contextmanager
def creating(worktree: Worktree, throwaway: removal.Chores | None = None) -> Iterator[None]:
    """Hold the new worktree's turn. It is active after the block; if that fails, or with `throwaway`, it is gone."""
    state.folder("records", worktree.id)
    with record.turn(worktree.id), removal.Chores() as chores:
        try:
            worktree.save()
            yield
            if not throwaway:
                worktree.state = "active"
                worktree.end()
        except BaseException:
            worktree.state = "creating"
            raise
        finally:
            if worktree.state != "active":
                with suppress(OSError, WbError):
                    removal.give_up(worktree, "discarded", throwaway or chores)


def fill(worktree: Worktree, start: Start, config: Config, branch: str | None) -> None:
    """Write the checkout so that it equals the baseline."""
    git, source, baseline = worktree.git, worktree.source_git, worktree.baseline
    checkout.make(worktree, baseline["tree"], branch)
    if baseline["tree"] != baseline["work"] or baseline["tree"] != baseline["index"]:
        refs.pin(git, worktree.id, refs.objects_of(baseline))
        _lay_uncommitted(git, start)
    worktree.omitted = [*start.omitted, *extras.populate_submodules(source, git, start.mode == "working-state")]
    allowed = Patterns(config["allow_sensitive"])
    copied, withheld = extras.copy_loose(source, git, [*extras.included(source), *start.withheld], allowed)
    worktree.withheld = sorted(set(withheld))
    os.makedirs(os.path.join(git.root, worktree.subdir), exist_ok=True)
    if copied or worktree.keep or checkout.has_submodules(git):
        baseline["ignored"] = dict.fromkeys(copied, "")
        absorb(worktree, baseline)


def absorb(worktree: Worktree, before: Snapshot) -> None:
    """Add to the baseline what the checkout has been given since `before`, so that it is not taken for its own work."""
    git, baseline = worktree.git, worktree.baseline
    now = snapshot.take(git, worktree.rules, baseline)
    given = trees.diff(git, before["work"], now["work"])
    own = trees.diff(git, baseline["work"], before["work"])
    baseline["work"] = trees.edit(git, baseline["work"], {p: change.new for p, change in given.items() if p not in own})
    folders = {path for path in now["ignored"] if path.endswith("/")}
    now["ignored"] = {p: s for p, s in now["ignored"].items() if p in folders or not snapshot.under(p, folders)}
    for ours, was, found in ((baseline[key], before[key], now[key]) for key in snapshot.STAMPED):
        kept = {path: stamp for path, stamp in ours.items() if path in was and was[path] != stamp}
        renewed = {path: stamp for path, stamp in found.items() if ours.get(path) == was.get(path)}
        ours.clear()
        ours.update(renewed | kept)
    if given:
        refs.pin(git, worktree.id, refs.objects_of(baseline))


def _lay_uncommitted(git: Git, start: Start) -> None:
    baseline = start.snapshot
    changes = trees.diff(git, baseline["tree"], baseline["work"])
    raw = {path: change.new for path, change in changes.items() if change.new and start.raw.get(path) == change.new}
    checkout.put(git, {path: None if path in raw else change.new for path, change in changes.items()})
    for path, new in raw.items():
        file = os.path.join(git.root, path)
        with suppress(FileNotFoundError):
            files.copy(os.path.join(start.raw_folder, path), file)
            if not os.path.islink(file):  # a source with core.fileMode off has modes that mean nothing
                os.chmod(file, files.with_executable(os.stat(file).st_mode, new.startswith("100755")))
    copied = blobs.store(git, raw)  # a file that was saved again after the snapshot would pass for the worktree's work
    checkout.put(git, {path: raw.pop(path) for path in list(raw) if copied.get(path) != raw[path]})
    for path, change in changes.items():
        if path in baseline["modes"] and path not in raw and change.new and change.new.startswith("100"):
            os.chmod(os.path.join(git.root, path), baseline["modes"][path])
        if trees.is_gitlink(change.new):
            os.makedirs(os.path.join(git.root, path), exist_ok=True)
    blobs.stage(git, trees.news(trees.diff(git, baseline["tree"], baseline["index"])), baseline["tree"])
    blobs.intend(git, baseline["intent"])
