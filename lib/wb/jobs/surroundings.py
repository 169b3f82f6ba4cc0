"""What changed around a job while it ran: the source checkout, and what all worktrees share in git."""

from __future__ import annotations

import os

from wb import files
from wb.background import Meanwhile
from wb.git import trees
from wb.git.run import Git
from wb.git.scan import Scan

BRANCH_PREFIX = "wb-exec/"


def shared_state(git: Git) -> dict[str, str | None]:
    listed = git.text("for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/stash")
    found: dict[str, str | None] = dict(line.partition(" ")[::2] for line in listed.split("\n") if line)
    for name in ("config", "info/attributes", "info/exclude", "logs/refs/stash"):
        found[name] = files.fingerprint(os.path.join(git.common_dir, name))
    found["hooks"] = files.stamp(git.common_dir, "hooks")
    found["stash"] = files.digest(found.pop("refs/stash", None), found.pop("logs/refs/stash"))
    return {name: value for name, value in found.items() if not name.startswith(f"refs/heads/{BRANCH_PREFIX}")}


def shared_changes(before: dict[str, str | None], after: dict[str, str | None]) -> list[str]:
    return sorted(name for name in {*before, *after} if before.get(name) != after.get(name))


class Look:
    """One look at the source checkout. It reads no file's content and writes nothing."""

    def __init__(self, source: Git) -> None:
        self._source = source
        shared = Meanwhile(lambda: shared_state(source))
        try:
            self.scan = Scan(source)
        finally:
            shared.wait()
        self.shared = shared.result()
        self._stamps = {path: self._stamp(path) for path in self.scan.paths()}

    def _stamp(self, path: str) -> tuple[int, ...] | None:
        status = files.lstat(f"{self._source.root}/{path}")
        return status and (status.st_mtime_ns, status.st_size, status.st_mode, status.st_ino)

    def changes_since(self, before: Look) -> list[str]:
        """Staging or committing a file that was already edited does not change it."""
        paths = {*self._stamps}
        if self.scan.head != before.scan.head:
            with trees.Trees(self._source) as store:
                paths.update(trees.diff(self._source, store.of(before.scan.head), store.of(self.scan.head)))
        paths = (paths - {*before._stamps}) | {path for path, was in before._stamps.items() if was != self._stamp(path)}
        return sorted(path for path in paths if not os.path.basename(path).startswith(files.DRAFT_PREFIX))
