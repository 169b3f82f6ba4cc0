"""A worktree's record: what is stored, what is printed, and taking turns with it."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from typing import Any, TypedDict

from wb import flock, state
from wb.config import Config
from wb.errors import WbError
from wb.git import snapshot
from wb.git.run import Git
from wb.git.snapshot import Snapshot
from wb.git.trees import Change, Entry
from wb.names import Rules

LIFETIMES = ("ephemeral", "managed", "permanent")


class Check(TypedDict):
    cmd: str
    status: str
    exit_code: int
    tail: str


class JobNote(TypedDict):
    """What a job leaves on its worktree, for delivery to read."""

    goal: str
    status: str
    owned: list[str]
    commands: list[str]
    timeout: float
    sandbox: str
    rivalry: str | None
    reasons: list[str]
    violations: list[str]
    source_changed: list[str]
    acceptance: list[Check]
    verified: bool
    token: str | None  # this and the next: the worktree as the job left it
    work: str | None


class Delivered(TypedDict):
    """How far delivery into one target has got."""

    work: dict[str, Entry]  # this and the next: how far it has moved on from the worktree's baseline
    index: dict[str, Entry]
    merged: str | None  # the commit, if it came by a merge
    branch: str | None  # the target's, if it came by a handoff
    files: dict[str, list[str | None]]  # what wb itself put in each file and index entry there


class Worktree:
    """The attributes are the stored record."""

    def __init__(self, id: str, source: Git, mode: str, lifetime: str, baseline: Snapshot) -> None:
        self.id = id
        self.state = "creating"  # then active, released or archived
        self.created = self.updated = time.time()
        self.source, self.source_git_dir, self.common_dir = source.root, source.git_dir, source.common_dir
        self.subdir = ""
        self.mode = mode
        self.lifetime = lifetime
        self.baseline = baseline
        self.last: Snapshot | None = None  # as the job ended, or as it was archived
        self.own_branch: str | None = None  # the job's branch, for as long as it goes with the worktree
        self.own_tip: str | None = None  # where the job left that branch
        self.chosen: list[str] = []  # inherited edits that the user chose to commit
        self.withheld: list[str] = []
        self.omitted: list[str] = []
        self.ignore: list[str] = []
        self.keep: list[str] = []
        self.job: JobNote | None = None
        self.forerunners: dict[str, dict[str, Change]] = {}  # the jobs that its job builds on, and some changes of each
        self.users_work: list[str] = []  # for a job: the paths in which it started from the user's uncommitted work
        self.needs_setup = True  # whether the checkout has been written since the setup commands last passed
        self.validation: dict[str, Any] | None = None
        self.deliveries: dict[str, Delivered] = {}  # by target
        self.handoffs: list[str] = []  # journals, oldest first
        self.delivered: str | None = None  # the token at which nothing was left to deliver
        self.pending: dict[str, Any] | None = None  # the step under way, for `recover`

    @property
    def path(self) -> str:
        return state.path("checkouts", self.id)

    @property
    def git(self) -> Git:
        """The checkout, whatever has become of its .git file. Modes count here, even if not in the source."""
        return Git(
            self.path, os.path.join(self.common_dir, "worktrees", self.id), self.common_dir, ("core.fileMode=true",)
        )

    @property
    def repository(self) -> Git:
        """For objects and refs, which need no checkout."""
        if not os.path.isdir(self.common_dir):
            hint = "if it has moved, run wb-worktree recover inside it"
            raise WbError("STATE_CORRUPT", f"the repository of {self.id} is no longer at {self.common_dir}", hint)
        return Git(self.common_dir, self.common_dir, self.common_dir, ("core.bare=false",))

    @property
    def source_git(self) -> Git:
        """The source checkout, or the bare repository where that has gone."""
        exists = os.path.isdir(self.source) and os.path.isdir(self.source_git_dir)
        return Git(self.source, self.source_git_dir, self.common_dir) if exists else self.repository

    @property
    def rules(self) -> Rules:
        return Rules(self.ignore, self.keep)

    @property
    def config(self) -> Config:
        return Config(self.source)

    @property
    def busy(self) -> bool:
        return self.job is not None and self.job["status"] in ("queued", "running")

    def file(self, *parts: str) -> str:
        return state.path("records", self.id, *parts)

    def save(self) -> None:
        self.updated = time.time()
        state.write(self.file("worktree.json"), vars(self))

    def begin(self, step: str, **details: Any) -> None:
        """Record a step before its first effect. Saving with `pending` cleared is its last."""
        self.pending = {"step": step, **details}
        self.save()

    def end(self) -> None:
        self.pending = None
        self.save()

    def damage(self) -> str | None:
        """What is wrong, as far as can be seen without git."""
        if not os.path.isdir(self.common_dir):
            return f"its repository is no longer at {self.common_dir}"
        if self.pending or self.state == "creating":
            idle = not self.busy and not flock.is_held(self.file("mutex"))
            return f"its {(self.pending or {}).get('step', 'creation')} was interrupted" if idle else None
        if self.state == "active" and (os.path.islink(self.path) or not os.path.isdir(self.path)):
            return f"its folder {self.path} is gone"
        if self.state == "active" and not os.path.isdir(self.git.git_dir):
            return f"git's record of it, {self.git.git_dir}, is gone"
        return None

    def look(self) -> Snapshot:
        """The worktree as it is now."""
        if self.state == "active":
            return snapshot.take(self.git, self.rules, self.baseline)
        return self.last or self.baseline

    def public(self) -> dict[str, Any]:
        problem = self.damage()
        record = {
            "ok": True,
            "id": self.id,
            "path": self.path,
            "state": "damaged" if problem else self.state,
            "from": self.mode,
            "lifetime": self.lifetime,
            "branch": self._branch(),
            "source": self.source,
            "base": self.baseline["head"],
            "created": state.timestamp(self.created),
            "delivered": self.delivered is not None,
            "withheld": self.withheld,
            "omitted": self.omitted,
        }
        if self.job:
            shown = ("goal", "status", "reasons", "violations", "acceptance", "verified")
            record["job"] = {key: value for key, value in self.job.items() if key in shown}
        return record | ({"problem": problem} if problem else {})

    def _branch(self) -> str | None:
        head = state.read_text(os.path.join(self.git.git_dir, "HEAD")).strip() if self.state == "active" else ""
        if head and not head.endswith("/.invalid"):  # with reftable, the file says nothing
            return head.removeprefix("ref: refs/heads/") if head.startswith("ref: ") else None
        return self.last["branch"] if self.last else self.own_branch


def find(id: str) -> Worktree | None:
    stored = state.read(state.path("records", id, "worktree.json"), "id", "state", "baseline", "common_dir", "pending")
    if stored is None:
        return None
    worktree = Worktree.__new__(Worktree)
    vars(worktree).update(stored)
    return worktree


def load(id: str) -> Worktree:
    if worktree := find(id):
        return worktree
    raise state.not_found(id)


def turn(id: str, wait: bool = True) -> flock.Lock:
    """The lock under which a worktree is changed. Load the record after taking it."""
    if not os.path.isdir(state.path("records", id)):
        raise state.not_found(id)
    return flock.Lock(state.path("records", id, "mutex"), wait)


def every() -> Iterator[tuple[str, Worktree | WbError]]:
    """Each id with its record, or with why that cannot be read."""
    for id in state.names("records"):
        try:
            if worktree := find(id):
                yield id, worktree
        except WbError as error:
            yield id, error


def require_idle(worktree: Worktree) -> None:
    if worktree.busy:
        message = f"job {worktree.id} is still running in this worktree"
        raise WbError("BUSY", message, f"wb-collect --wait {worktree.id}, or wb-cancel {worktree.id}")


def require_sound(worktree: Worktree) -> None:
    """For a caller that holds the turn, so that a step under way can only be an interrupted one."""
    interrupted = (worktree.pending or worktree.state == "creating") and "a step was interrupted"
    if problem := worktree.damage() or interrupted:
        raise WbError("STATE_CORRUPT", f"worktree {worktree.id} is damaged: {problem}", "wb-worktree recover")


def require_token(worktree: Worktree, now: Snapshot, token: str | None) -> None:
    if token and token != snapshot.token(now):
        raise WbError(
            "STALE", f"worktree {worktree.id} has changed since that token", f"wb-worktree review {worktree.id}"
        )
