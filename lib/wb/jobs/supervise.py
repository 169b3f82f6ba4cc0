"""One job from start to end: its checkout, its turns, its checks and its verdict."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import NamedTuple

from wb import locks, process, state
from wb.bell import Bell
from wb.config import Config
from wb.errors import WbError
from wb.executors import Account, Executor, Turn
from wb.git import refs, snapshot, trees
from wb.git.scan import Scan
from wb.jobs import ending, lineage, prompt, sites, surroundings
from wb.jobs.in_place import InPlace
from wb.jobs.monitor import Monitor
from wb.jobs.record import Job
from wb.jobs.sites import Isolated, Site
from wb.jobs.surroundings import Look
from wb.jobs.verdict import Evidence
from wb.scope import Scope
from wb.worktrees import setup
from wb.worktrees.removal import Chores
from wb.worktrees.runner import Runner
from wb.worktrees.start import Start


class Batch(NamedTuple):
    """What one dispatch hands to its supervisors. It stays in memory, since executors come from the environment."""

    jobs: dict[str, Job]
    config: Config
    executors: dict[str, Executor]
    starts: dict[str, Start]  # by mode
    setup: list[str]
    max_parallel: int
    built_on: set[str]  # the jobs that others start from
    catch_up: Callable[[Look], None] | None = None  # moves the start of a lone job that has waited for a claim


def turn_for(job: Job, root: str, scratch: str, prompt_file: str) -> Turn:
    """The next turn of a job in the checkout at `root`, with its prompt written to a file."""
    session = Account(*job.account).session if job.account else None
    text = prompt.compose(job, root, session is not None)
    state.write_text(prompt_file, text)
    named = [*prompt.input_files(job, root), *(os.path.join(root, path) for path in job.task["owned_paths"])]
    present = [path for path in dict.fromkeys(named) if os.path.exists(path)]
    cwd = os.path.normpath(os.path.join(root, job.subdir))
    return Turn(text, prompt_file, root, cwd, scratch, session, present, job.task.get("command"))


class Supervisor:
    def __init__(self, job: Job, batch: Batch, bell: Bell, look: Look | None) -> None:
        """`look` is a look at the source that is still fresh; afterwards it is the one taken at the end."""
        self.look = look
        self._job, self._batch = job, batch
        self._executor = batch.executors[job.executor]
        self._monitor = Monitor(job, bell)
        self._evidence = Evidence(job)
        self._site: Site | None = None

    def run(self, queue: locks.Queue, chores: Chores) -> None:
        job = self._job
        try:
            self._work()
        except Exception as error:
            cause = error.message if isinstance(error, WbError) else f"{type(error).__name__}: {error}"
            self._evidence.fail("cancelled" if self._monitor.cancelled() else "failed", cause)
            self._salvage()
        if (job.id in self._batch.built_on or job.outcome) and job.start_tree and self._site:
            gained = {} if self._evidence.reasons() else trees.news(self._evidence.changes.files)
            job.outcome = trees.edit(self._site.objects, job.start_tree, gained)
            refs.pin(
                self._site.objects,
                job.id if job.resumed else ending.batch_id(job.ticket),
                [job.start_tree, job.outcome],
            )
        put_away = len(self._batch.jobs) > self._batch.max_parallel
        ending.conclude(self._evidence, self._site, queue, chores, put_away)

    def _salvage(self) -> None:
        try:
            if self._site:
                self._evidence.salvage(self._site)
        except (WbError, OSError) as error:
            self._evidence.warnings.append(f"its changes could not be read: {error}")

    def _work(self) -> None:
        job, source = self._job, sites.source_of(self._job)
        lineage.require_needs_met(job)
        before = self.look or (Look(source) if source else None)
        if before and self._batch.catch_up and not self.look:
            self._batch.catch_up(before)
        self.look = None
        self._site = site = self._prepare()
        with site.runner(self._monitor) as runner:
            if isinstance(site, Isolated) and site.worktree.needs_setup and self._batch.setup:
                self._set_up(site, runner)
            lineage.require_inputs(job, site.git.root)
            self._turn(site, runner)
            for _ in range(job.retries):
                evidence = self._evidence
                if evidence.status != "done" or not (evidence.checked.failed or evidence.violations):
                    break
                job.attempts.append(evidence.attempt())
                job.message = prompt.repair(evidence.checked, evidence.violations)
                job.next_turn()
                self._evidence = Evidence(job)
                self._turn(site, runner)
        if source and before:
            self.look = Look(source)
            self._note_surroundings(site, before, self.look)

    def _prepare(self) -> Site:
        job, batch = self._job, self._batch
        if not job.isolated:
            place = InPlace(job, batch.config)
            place.begin()
            return place
        if job.message is None:
            return Isolated.create(job, batch.starts[job.mode], batch.config)
        return Isolated.resume(job)

    def _set_up(self, site: Isolated, runner: Runner) -> None:
        self._monitor.activity = "running the setup commands"
        try:
            setup.run(site.worktree, runner, self._batch.setup, self._job.file("setup.log"))
        except WbError as error:
            if error.code != "SETUP_FAILED" or not self._job.account:
                raise
            self._evidence.warnings.append(error.message)  # this turn may mend what an earlier one broke

    def _turn(self, site: Site, runner: Runner) -> None:
        job, evidence, monitor = self._job, self._evidence, self._monitor
        evidence.confined, evidence.needs_report = runner.confined, self._executor.needs_report
        if monitor.cancelled():
            raise WbError("CANCELLED", "cancelled before the executor started", "")
        turn = turn_for(job, site.git.root, state.folder("jobs", job.id, "scratch"), job.file("prompt.md"))
        call, reader = self._executor.call(turn), self._executor.reader(Account(*job.account) if job.account else None)
        monitor.follow(reader, last_line_only=not self._executor.needs_report)
        outcome = runner.run(
            call.argv,
            [job.file("stdout.jsonl"), job.file("stderr.log")],
            env=call.env,
            writable=turn.scratch,
            stdin=turn.prompt_file if call.stdin else os.devnull,
            idle_timeout=job.idle_timeout,
        )
        monitor.output(b"\n")
        account = reader.finish(outcome.exit_code, outcome.tail)
        job.account = list(account._replace(report=None))
        evidence.status, evidence.exit_code = "done", outcome.exit_code
        evidence.hear(account)
        if stopped := self._why_stopped(outcome, account):
            evidence.fail(*stopped)
        scan = evidence.observe(site)
        if evidence.status == "done" and job.task["acceptance"] and scan and evidence.now:
            said, monitor.activity = monitor.activity, "running the acceptance commands"
            evidence.check(site, runner, scan, evidence.now)
            monitor.activity = said
            if runner.cancelled:
                evidence.fail("cancelled", "cancelled during the acceptance commands")
        monitor.beat()

    def _why_stopped(self, outcome: process.Outcome, account: Account) -> tuple[str, str] | None:
        job = self._job
        return {
            "cancelled": ("cancelled", "cancelled"),
            "timeout": ("timeout", f"stopped after the timeout of {job.timeout:g} s"),
            "idle": ("timeout", f"stopped after the idle timeout: no output for {job.idle_timeout or 0:g} s"),
            "log_cap": ("failed", f"its output passed the log cap of {process.log_cap()} bytes (WB_EXEC_LOG_CAP)"),
        }.get(outcome.ending, ("failed", account.failure) if account.failure else None)

    def _note_surroundings(self, site: Site, before: Look, after: Look) -> None:
        evidence = self._evidence
        evidence.shared_git_changes = surroundings.shared_changes(before.shared, after.shared)
        if site.source:
            evidence.source_changes = [path for path in after.changes_since(before) if not site.rules.is_cache(path)]
            scope = Scope(self._job.task["owned_paths"])
            owned = [path for path in evidence.source_changes if scope.covers(path) or path in evidence.changes.files]
            owned += self._job.source_changed
            evidence.source_changed = self._job.source_changed = self._unexplained(site, after.scan, owned)

    def _unexplained(self, site: Site, scan: Scan, paths: list[str]) -> list[str]:
        """A path that holds what the job started from, or what an earlier job of its batch gave it, is no surprise."""
        if not (paths and site.source):
            return []
        there = snapshot.record(site.source, site.rules, scan, only=set(paths))
        with trees.Trees(site.source) as store:
            earlier = (job.outcome for job in lineage.ancestors(self._job) if job.outcome)
            left, tree = set(paths), site.baseline["work"]
            while left and tree:
                left = {path for path in left if store.find(tree, path) != store.find(there["work"], path)}
                tree = next(earlier, "")
        return sorted(left)


def mark_started(job: Job) -> None:
    job.status, job.started, job.pid = "running", time.time(), os.getpid()
    job.save()
