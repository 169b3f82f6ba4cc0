"""A job that runs in the user's own folder: outside git, or with --worktree off."""

from __future__ import annotations

import os
from collections.abc import Iterable

from wb import files, state
from wb.config import Config
from wb.git import refs, run, snapshot, trees
from wb.git.scan import Scan
from wb.git.snapshot import Changes, Snapshot
from wb.jobs import record
from wb.jobs.record import Job
from wb.jobs.sites import Site, source_of
from wb.names import Rules
from wb.scope import Scope
from wb.worktrees.checks import Checked
from wb.worktrees.runner import Runner


class InPlace(Site):
    """Nothing here is moved or deleted, since the folder is the user's and others may be working in it."""

    _LEDGER = "in-place.index"  # the scope of each job that ran in place, for its neighbours to read

    def __init__(self, job: Job, config: Config) -> None:
        super().__init__(job)
        self.git = source_of(job) or run.private(job.root, job.file("git"))
        self.rules = Rules(config["ignore"], config["keep"])
        self._kept = state.read(job.file("baseline.json"), "baseline", "neighbours", "ledger")

    @property
    def begun(self) -> bool:
        return self._kept is not None

    def begin(self) -> None:
        job = self.job
        state.append_line(state.path(self._LEDGER), job.id)
        ledger = state.read_text(state.path(self._LEDGER)).split()
        running = set(state.names("running"))
        own = self._kept["own"] if self.begun else []
        baseline = self._moved_on(own) if self.begun else snapshot.take(self.git, self.rules)
        if not job.git_dirs:  # an index spares the second look from storing every file again
            self.git.run("update-ref", "HEAD", trees.commit(self.git, baseline["work"]))
            self.git.run("read-tree", baseline["work"])
            baseline["index"] = baseline["work"]
        else:
            refs.pin(self.git, job.id, refs.objects_of(baseline))
        neighbours = [id for id in ledger if id in running]
        self._kept = {"baseline": baseline, "neighbours": neighbours, "ledger": len(ledger), "own": own}
        state.write(job.file("baseline.json"), self._kept)

    def _moved_on(self, own: list[str]) -> Snapshot:
        """A follow-up's baseline takes in all that others changed since the job's last turn."""
        moved, now = self.baseline.copy(), snapshot.take(self.git, self.rules, self.baseline)
        moved["work"] = trees.edit(self.git, now["work"], trees.find(self.git, moved["work"], own))
        for key in snapshot.STAMPED:
            others = {path: stamp for path, stamp in now[key].items() if path not in own}
            moved[key] = others | {path: stamp for path, stamp in moved[key].items() if path in own}
        return moved

    @property
    def baseline(self) -> Snapshot:
        found: Snapshot = self._kept["baseline"]
        return found

    def check(self, runner: Runner, scan: Scan, now: Snapshot) -> Checked:
        commands = [(command, runner.cwd) for command in self.job.task["acceptance"]]
        done, _ = runner.checks(commands, self.job.file("acceptance.log"))
        after = snapshot.take(self.git, self.rules, now)
        changes = trees.diff(self.git, now["work"], after["work"])
        litter = {*after["ignored"], *after["withheld"]} - {*now["ignored"], *now["withheld"]}
        litter.update(path for path, change in changes.items() if not change.old)
        if litter or changes:  # it has to stay, and a later turn must not be blamed for it
            edited = {path: c.new for path, c in changes.items() if c.old and path not in self._kept["own"]}
            self.baseline["work"] = trees.edit(self.git, self.baseline["work"], edited)
            self.baseline["ignored"].update(snapshot.stamps(self.git.root, self.rules, litter))
            state.write(self.job.file("baseline.json"), self._kept)
        changed = sorted({path for path, change in changes.items() if change.old} - {*self._neighbours(changes)})
        return Checked(done, f"{', '.join(changed[:5])} changed while the commands ran" if changed else None)

    def own(self, now: Snapshot) -> tuple[Changes, str, list[str]]:
        changes, work, _ = super().own(now)
        others = self._neighbours(changes.files)
        work = trees.edit(self.git, work, {path: changes.files.pop(path).old for path in others})
        self._kept["own"] = sorted({*changes.files, *changes.sensitive, *changes.unrecorded, *changes.ignored})
        state.write(self.job.file("baseline.json"), self._kept)
        return changes._replace(staged={}), work, others

    def _neighbours(self, paths: Iterable[str]) -> list[str]:
        """The paths that a job which ran beside this one owns. Who wrote them cannot be told."""
        later = state.read_text(state.path(self._LEDGER)).split()[self._kept["ledger"] :]
        jobs = filter(None, map(record.find, {*self._kept["neighbours"], *later} - {self.job.id}))
        scopes = [(job.root, Scope(job.task["owned_paths"])) for job in jobs]
        ours = Scope(self.job.task["owned_paths"])

        def is_theirs(file: str) -> bool:
            return any(scope.covers(os.path.relpath(file, root)) for root, scope in scopes if files.inside(file, root))

        return [path for path in paths if not ours.covers(path) and is_theirs(os.path.join(self.job.root, path))]
