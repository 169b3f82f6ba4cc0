"""Where a job runs: in a worktree of its own, or in place."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod

from wb import process, state
from wb.config import Config
from wb.git import snapshot, trees
from wb.git.run import Git
from wb.git.scan import Scan
from wb.git.snapshot import Changes, Snapshot
from wb.jobs import lineage, surroundings
from wb.jobs.record import Job
from wb.names import Rules
from wb.worktrees import archive, checks, create, record
from wb.worktrees.checks import Checked
from wb.worktrees.record import JobNote, Worktree
from wb.worktrees.removal import Chores
from wb.worktrees.runner import Runner
from wb.worktrees.start import Start


def source_of(job: Job) -> Git | None:
    return Git(job.root, job.git_dirs[0], job.git_dirs[1]) if job.git_dirs else None


def note_for(job: Job) -> JobNote:
    return JobNote(
        goal=job.task["goal"][:2000],
        status="running",
        owned=job.task["owned_paths"],
        commands=job.task["acceptance"],
        timeout=job.timeout,
        sandbox=job.sandbox,
        rivalry=job.rivals[0] if job.rivals and not job.resumed else None,
        reasons=[],
        violations=[],
        source_changed=[],
        acceptance=[],
        verified=False,
        token=None,
        work=None,
    )


class Site(ABC):
    git: Git
    rules: Rules
    source: Git | None = None  # where the site is a checkout of its own

    def __init__(self, job: Job) -> None:
        self.job = job

    @property
    @abstractmethod
    def baseline(self) -> Snapshot: ...

    @abstractmethod
    def check(self, runner: Runner, scan: Scan, now: Snapshot) -> Checked:
        """Run the acceptance commands on the snapshot `now`."""

    @property
    def objects(self) -> Git:
        return self.git

    def runner(self, watcher: process.Watcher) -> Runner:
        job = self.job
        return Runner(job.id, self.git, self.source, job.subdir, job.sandbox, job.timeout, watcher)

    def look(self) -> tuple[Scan | None, Snapshot]:
        scan = Scan(self.git)
        return scan, snapshot.take(self.git, self.rules, self.baseline, scan)

    def own(self, now: Snapshot) -> tuple[Changes, str, list[str]]:
        """The job's changes, the tree that holds them, and the changes that are taken for other jobs'."""
        return snapshot.compare(self.objects, self.rules, self.baseline, now), now["work"], []


class Isolated(Site):
    def __init__(self, job: Job, worktree: Worktree) -> None:
        super().__init__(job)
        self.worktree = worktree
        self.git, self.rules, self.source = worktree.git, worktree.rules, source_of(job)

    @classmethod
    def create(cls, job: Job, start: Start, config: Config) -> Isolated:
        source = source_of(job)
        assert source
        users_work = list(trees.diff(source, start.snapshot["tree"], start.snapshot["work"]))
        if job.parents:
            given = start.snapshot.copy()
            given["work"] = lineage.combined(source, job, given["work"])
            gained = trees.news(trees.diff(source, start.snapshot["work"], given["work"]))
            given["index"] = trees.edit(source, given["index"], gained)  # `git grep` and `git mv` need them tracked
            start = start._replace(snapshot=given)
        job.start_tree = start.snapshot["work"]
        worktree = create.plan(job.id, source, start, job.lifetime, config)
        worktree.subdir, worktree.job = job.subdir, note_for(job)
        worktree.forerunners, worktree.users_work = lineage.forerunners(source, job), users_work
        worktree.own_branch = surroundings.BRANCH_PREFIX + job.id[:8]
        with create.creating(worktree):
            create.fill(worktree, start, config, worktree.own_branch)
        return cls(job, worktree)

    @classmethod
    def resume(cls, job: Job) -> Isolated:
        with record.turn(job.id), Chores() as chores:
            worktree = record.load(job.id)
            if worktree.delivered:  # the user has accepted those changes
                job.source_changed = []
            worktree.job, worktree.validation, worktree.delivered = note_for(job), None, None
            archive.restore(worktree, chores)
            worktree.save()
        return cls(job, worktree)

    @property
    def baseline(self) -> Snapshot:
        return self.worktree.baseline

    def look(self) -> tuple[Scan | None, Snapshot]:
        record.require_sound(self.worktree)
        if self.worktree.state != "active":  # a follow-up that never began
            return None, self.worktree.look()
        state.remove(os.path.join(self.git.git_dir, "index.lock"))  # every process that could hold it has ended
        return super().look()

    @property
    def objects(self) -> Git:
        return self.worktree.repository

    def check(self, runner: Runner, scan: Scan, now: Snapshot) -> Checked:
        commands = [(command, runner.cwd) for command in self.job.task["acceptance"]]
        return checks.run(self.worktree, runner, commands, scan, now, self.job.file("acceptance.log"))

    def conclude(self, note: JobNote, now: Snapshot | None, put_away: bool, chores: Chores) -> None:
        """Leave the verdict on the worktree and apply its lifetime; with `put_away`, archive what stays."""
        worktree = self.worktree
        with record.turn(worktree.id) as turn:
            note["work"] = now["work"] if now else None
            worktree.job, worktree.last = note, now or worktree.last
            if now and now["branch"] == worktree.own_branch:
                worktree.own_tip = now["head"]
            if now:
                archive.release(worktree, now, chores)
            if now and put_away and worktree.lifetime != "permanent":
                archive.archive(worktree, now, turn, chores)
            if worktree.state != "discarded":
                worktree.save()
