"""Checks that run on exactly the files of a snapshot and leave nothing behind."""

from __future__ import annotations

import os
from typing import NamedTuple

from wb import files, state
from wb.git import snapshot, trees
from wb.git.scan import Scan
from wb.git.snapshot import Changes, Snapshot
from wb.names import Rules
from wb.worktrees import aside, checkout
from wb.worktrees.record import Check, Worktree
from wb.worktrees.runner import Runner


class Checked(NamedTuple):
    checks: list[Check]
    doubt: str | None = None  # why passing does not verify the snapshot
    hidden: tuple[str, ...] = ()  # what was set aside meanwhile

    @property
    def failed(self) -> list[Check]:
        return [check for check in self.checks if check["status"] != "pass"]

    @property
    def verified(self) -> bool:
        return bool(self.checks) and not self.failed and not self.doubt

    def for_patch(self, rules: Rules, changes: Changes, scan: Scan | None) -> Checked:
        """With a doubt where the commands saw work that a patch of these changes lacks."""
        loose = (*changes.ignored, *changes.sensitive)
        seen = [path for path in loose if path.rstrip("/") not in self.hidden and not rules.is_dependency(path)]
        declared = sorted(filter(rules.is_declared_cache, scan.paths() - scan.untracked)) if scan else []
        if unpatched := [*changes.unrecorded, *seen, *declared]:
            listed = ", ".join(unpatched[:5])
            return self._replace(doubt=f"the commands saw work in {listed}, which the patch does not hold")
        return self


def runner_for(worktree: Worktree) -> Runner:
    """A runner for a worktree outside its job."""
    settings = worktree.job or worktree.config
    git, source = worktree.git, worktree.source_git
    return Runner(worktree.id, git, source, worktree.subdir, settings["sandbox"], settings["timeout"])


def run(
    worktree: Worktree, runner: Runner, commands: list[tuple[str, str]], scan: Scan, now: Snapshot, log: str
) -> Checked:
    """Check `now`, which was taken from `scan`. For a job, what its patch cannot carry is set aside meanwhile."""
    git, rules = worktree.git, worktree.rules
    baseline = worktree.baseline
    known = {**baseline["ignored"], **baseline["withheld"]}
    hidden = [p for p in (*now["ignored"], *now["withheld"]) if p not in known and not rules.is_dependency(p)]
    hidden = [p.rstrip("/") for p in hidden if worktree.job and not any(q.startswith(p) for q in known)]
    before = _marks(git.root, scan)
    with aside.without(worktree, hidden):
        checks, doubt = runner.checks(commands, log)
        changed = _clean_up(worktree, scan, before, now, hidden)
    if changed:
        doubt = f"the commands themselves changed {', '.join(changed[:5])}, which was put back"
    return Checked(checks, doubt, tuple(hidden))


def _marks(root: str, scan: Scan) -> dict[str, object]:
    statuses = {path: files.lstat(os.path.join(root, path)) for path in scan.dirty}
    return {path: status and (status.st_ctime_ns, status.st_size) for path, status in statuses.items()}


def _clean_up(worktree: Worktree, scan: Scan, before: dict[str, object], now: Snapshot, hidden: list[str]) -> list[str]:
    """Take out what the commands left, undo what they changed, and list the latter.

    Outside a job a person may have been editing meanwhile, so there nothing is deleted: it goes to `litter`.
    """
    git, later = worktree.git, Scan(worktree.git)
    bin_ = worktree.file("litter", state.new_id())
    earlier = {*scan.untracked, *scan.ignored, *scan.nested, *scan.closed}
    holding = {f"{parent}/" for path in earlier for parent in files.parents(path)}
    gone = {*hidden, *(f"{path}/" for path in hidden)}
    staged = {path for path, new in later.staged.items() if new and path not in scan.staged}
    loose = {*later.untracked, *later.ignored, *later.nested, *staged}
    loose |= {path for path in later.closed if not git.answer("ls-files", "--", path)}
    recorded = trees.find(git, now["work"], [path for path in loose - earlier if not path.endswith("/")])
    for path in loose:
        old = snapshot.under(path, earlier) or path in holding or recorded.get(path) or worktree.rules.is_kept(path)
        if snapshot.under(path, gone) or not old:
            aside.move(os.path.join(git.root, path.rstrip("/")), os.path.join(bin_, path.rstrip("/")))
            files.prune_parents(git.root, path)
            later.dirty.pop(path, None)
            later.closed.discard(path)
    changed: dict[str, trees.Change] = {}
    same_index = (later.head, later.branch, later.staged) == (scan.head, scan.branch, scan.staged)
    if not same_index or _marks(git.root, later) != before or now["nested"] or worktree.baseline["ignored"]:
        after = snapshot.take(git, worktree.rules, now, later)
        changed = trees.diff(git, after["work"], now["work"])
        for path in changed:
            aside.move(os.path.join(git.root, path), os.path.join(bin_, path))
        checkout.put(git, trees.news(changed))
        for key in snapshot.STAMPED:  # their output in a submodule or an ignored folder is not the job's work
            given = worktree.baseline[key]
            renewed = {
                path: stamp for path, stamp in after[key].items() if path in given and given[path] == now[key].get(path)
            }
            given.update(renewed)
            now[key].update(renewed)
    if not same_index and now["head"] and worktree.busy:
        _put_head_back(worktree, now)
    if worktree.busy:
        files.remove(bin_)
    return sorted(path for path, change in changed.items() if change.new)


def _put_head_back(worktree: Worktree, now: Snapshot) -> None:
    git = worktree.git
    if now["branch"]:
        git.run("symbolic-ref", "HEAD", f"refs/heads/{now['branch']}")
    git.run("update-ref", *["--no-deref"] * (not now["branch"]), "HEAD", str(now["head"]))
    git.run("read-tree", "--reset", "-i", now["index"])
