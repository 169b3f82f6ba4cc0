"""Working out, off to the side, what a handoff would write. Nothing here changes the target."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Mapping

from wb import files
from wb.errors import WbError
from wb.git import snapshot, trees
from wb.git.run import Git, nul_joined
from wb.git.scan import Scan
from wb.git.snapshot import Snapshot
from wb.git.trees import Change, Entry, Trees
from wb.names import Rules


def refusal(code: str, paths: Iterable[str], cause: str, hint: str) -> WbError:
    listed = sorted(set(paths))
    more = f" and {len(listed) - 5} more" if len(listed) > 5 else ""
    return WbError(code, f"{cause}: {', '.join(listed[:5])}{more}", hint, paths=listed)


def conflict(paths: Iterable[str]) -> WbError:
    hint = "resolve it in the worktree, or dispatch the task again from the present state"
    return refusal("CONFLICT", paths, "the worktree and the target changed the same lines", hint)


def dirty(paths: Iterable[str]) -> WbError:
    hint = "commit or stash that work, or add --three-way to merge it"
    return refusal("TARGET_DIRTY", paths, "the target has other uncommitted work in", hint)


def overlap(one: str, other: str) -> bool:
    return files.inside(one, other) or files.inside(other, one)


class Landing:
    """`files` and `index` are what must change in the target for it to gain these changes."""

    def __init__(
        self,
        target: Git,
        base: Snapshot,
        is_ours: Callable[[str, Entry], bool],
        work: Mapping[str, Change],
        staged: Mapping[str, Change],
        three_way: bool,
        whole: bool,
    ) -> None:
        """`is_ours` knows what earlier handoffs put there. With `whole`, `merged` has all edits."""
        self._git, self._base, self._is_ours = target, base, is_ours
        self._work, self._staged, self._three_way = work, staged, three_way
        paths = {*work, *staged}
        # A file that the target has staged may stand where a new one needs a folder.
        above = {path.partition("/")[0] for path, change in staged.items() if not change.old}
        while True:
            self.seen = {path: files.fingerprint(os.path.join(target.root, path)) for path in paths}
            self.scan = Scan(target, () if whole else paths | above)
            self.target = snapshot.record(target, Rules(), self.scan, only=None if whole else paths)
            with Trees(target) as self._trees:
                self._require_clean(work)
                self.merged, self.files, conflicts = self._merge()
                if conflicts:  # inherited work that was not looked at can pass for a folder renamed back
                    inherited = trees.diff(target, self._base["tree"], self._base["work"])
                    if whole or paths.issuperset(inherited):
                        raise conflict(conflicts)
                    paths.update(inherited)
                    continue
                if paths.issuperset(self.files):
                    self._require_clean(self.files)
                    self.index = self._merge_index()
                    break
            paths.update(self.files)  # the target has renamed a file, so the merge reaches further
        require_room(target, self.scan, self.files)

    def unmixed(self) -> list[str]:
        """The plain files to be written that are the worktree's own, with nothing merged in."""
        own = trees.news(self._work)
        return [path for path, (_, new) in self.files.items() if new and new == own.get(path) and new.startswith("100")]

    def _is_foreign(self, path: str, found: Entry) -> bool:
        """Whether this is uncommitted work that the worktree neither started from nor delivered."""
        known = (
            self._trees.find(tree, path) for tree in (self.target["tree"], self._base["work"], self._base["index"])
        )
        return found not in known and not self._is_ours(path, found)

    def _require_clean(self, changes: Mapping[str, Change]) -> None:
        in_the_way, edited = [], []
        for path, change in changes.items():
            work, index = self._trees.find(self.target["work"], path), self._trees.find(self.target["index"], path)
            if work == change.new and path not in self.scan.unmerged:
                continue
            untracked = path in self.scan.untracked and not self._trees.find(self._base["work"], path)
            if untracked or path in self.scan.unmerged or path in self.target["nested"]:
                in_the_way.append(path)
            elif self._is_foreign(path, work) or self._is_foreign(path, index):
                edited.append(path)
        if in_the_way:
            raise refusal("TARGET_DIRTY", in_the_way, "an untracked or unmerged file is in the way", "move it aside")
        if edited and not self._three_way:
            raise dirty(edited)

    def _merge(self) -> tuple[str, dict[str, Change], list[str]]:
        ours = self.target["work"]
        here = {path: self._trees.find(ours, path) for path in self._work}
        if self.target["tree"] == self._base["tree"] and all(here[p] in change for p, change in self._work.items()):
            changes = {path: change for path, change in self._work.items() if here[path] != change.new}
            return self._trees.edit(ours, trees.news(changes)), changes, []
        theirs = self._trees.edit(self._base["work"], trees.news(self._work))
        merged, conflicts = trees.merge(self._git, self._base["work"], ours, theirs)
        changes = trees.diff(self._git, ours, merged)
        unchanged = [path for path, change in self._work.items() if path not in changes and here[path] not in change]
        return merged, changes, conflicts or self._dropped_by_driver(unchanged)

    def _dropped_by_driver(self, paths: list[str]) -> list[str]:
        """A merge driver of the user's may keep their side and report success."""
        rows = self._git.fields("check-attr", "-z", "--stdin", "merge", stdin=nul_joined(paths)) if paths else []
        return [
            p for p, driver in zip(rows[::3], rows[2::3], strict=True) if driver not in ("unspecified", "set", "text")
        ]

    def _merge_index(self) -> dict[str, Change]:
        index = self.target["index"]
        here = {path: self._trees.find(index, path) for path in {*self._staged, *self.files}}
        foreign = [
            path for path, c in self._staged.items() if here[path] != c.new and self._is_foreign(path, here[path])
        ]
        if foreign and not self._three_way:
            raise dirty(foreign)
        wanted = trees.news(self._staged)
        apart = {path: change for path, change in self._staged.items() if here[path] not in change}
        if apart:
            sides = ({p: c.old for p, c in apart.items()}, {p: here[p] for p in apart}, trees.news(apart))
            merged, conflicts = trees.merge(
                self._git, *(self._trees.edit(self._trees.of(None), side) for side in sides)
            )
            for path, change in apart.items():
                if path not in conflicts:
                    wanted[path] = self._trees.find(merged, path)
                elif path not in foreign and path in self._work and change.new == self._work[path].new:
                    wanted[path] = self._trees.find(self.merged, path)
                elif here[path] != self._trees.find(self._base["index"], path):
                    raise conflict([path])
            if any(here[path] is None for path in apart):  # renamed in the target: stage it under its new name
                wanted.update({path: change.new for path, change in self.files.items() if path not in self._work})
        changes = {path: Change(here[path], new) for path, new in wanted.items() if new != here[path]}
        return changes | self._displaced(changes)

    def _displaced(self, changes: dict[str, Change]) -> dict[str, Change]:
        """Git drops without a word the index entries that stand above or below a new one."""
        index, added = self.target["index"], [path for path, change in changes.items() if not change.old]
        around = {found for path in added for found in (*files.parents(path), *self._trees.below(index, path))}
        displaced = {path: old for path in around - changes.keys() if (old := self._trees.find(index, path))}
        if foreign := [path for path, old in displaced.items() if self._is_foreign(path, old)]:
            raise refusal("TARGET_DIRTY", foreign, "a staged file is in the way", "commit or unstage it")
        return {path: Change(old, None) for path, old in displaced.items()}


def require_room(target: Git, scan: Scan, changes: Mapping[str, Change]) -> None:
    """Check each path against the disk, where there may be files that no snapshot holds."""
    leaving = {path for path, change in changes.items() if not change.new}
    in_the_way = [
        found for path, change in changes.items() for found in _obstacles(target, scan, path, change, leaving)
    ]
    if in_the_way:
        raise refusal("TARGET_DIRTY", in_the_way, "an untracked or ignored file is in the way", "move it aside")
    absent = [path for path, change in changes.items() if change.old and not files.lstat_below(target.root, path)]
    if absent:
        hint = "widen it with git sparse-checkout add"
        raise refusal("OUTSIDE_CONE", absent, "the target's sparse checkout leaves out", hint)


def _obstacles(target: Git, scan: Scan, path: str, change: Change, leaving: Collection[str]) -> list[str]:
    if change.old:
        return []
    for parent in files.parents(path):
        folder = os.path.join(target.root, parent)
        if parent in scan.nested or (os.path.lexists(folder) and not files.is_folder(folder)):
            return [] if parent in leaving else [parent]
    there = files.walk(target.root, path) if files.lstat_below(target.root, path) else ()
    return [found for found in there if found not in leaving]
