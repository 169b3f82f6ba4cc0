"""What a worktree has done, whether that passes its checks, and whether it may be delivered."""

from __future__ import annotations

import time
from collections.abc import Collection
from typing import Any

from wb import files, state
from wb.errors import WbError
from wb.git import snapshot, trees
from wb.git.run import Git
from wb.git.scan import Scan
from wb.git.snapshot import Changes, Snapshot
from wb.scope import Scope
from wb.worktrees import checks, deliveries, record
from wb.worktrees.record import Worktree

REASONS = (
    "failed",
    "timeout",
    "cancelled",
    "out_of_scope_writes",
    "blocked",
    "failing_tests",
    "no_changes",
    "no_report",
    "source_changed",
    "sensitive_files",
    "unrecorded_changes",
)


def violations(scope: Scope, changes: Changes, baseline: Snapshot) -> list[str]:
    is_new = {path: path not in baseline["nested"] for path in changes.unrecorded}
    is_new.update(
        {path: not (path in baseline["withheld"] or path in baseline["ignored"]) for path in changes.sensitive}
    )
    is_new.update({path: not change.old for path, change in (changes.staged | changes.files).items()})
    return sorted(path for path, new in is_new.items() if not scope.permits(path, new))


def observed_reasons(changes: Changes, out_of_scope: Collection[str]) -> set[str]:
    found = {
        "out_of_scope_writes": out_of_scope,
        "sensitive_files": changes.sensitive,
        "unrecorded_changes": changes.unrecorded,
        "no_changes": not (changes.files or changes.sensitive or changes.unrecorded),
    }
    return {reason for reason, evidence in found.items() if evidence}


def in_order(reasons: Collection[str]) -> list[str]:
    return [reason for reason in REASONS if reason in reasons]


def warnings_about(git: Git, baseline: Snapshot, now: Snapshot) -> list[str]:
    return _upstream_warnings(git, baseline, now) + _reset_warnings(git, baseline, now)


def taken_back(git: Git, baseline: Snapshot, now: Snapshot) -> list[str]:
    """The inherited edits that are gone, as after a stash, reset or clean in the worktree."""
    inherited = trees.diff(git, baseline["tree"], baseline["work"]) if now["work"] != baseline["work"] else {}
    found = trees.find(git, now["work"], inherited)
    undone = [path for path, change in inherited.items() if found[path] == change.old]
    if edited := [path for path, change in inherited.items() if all(change) and found[path] not in (None, *change)]:
        # Where they have gone, taking them out once more changes nothing.
        without, conflicts = trees.merge(git, baseline["work"], now["work"], baseline["tree"])
        left = trees.find(git, without, set(edited) - set(conflicts))
        undone += [path for path, entry in left.items() if entry == found[path]]
    return sorted(undone)


def _reset_warnings(git: Git, baseline: Snapshot, now: Snapshot) -> list[str]:
    undone = taken_back(git, baseline, now)
    return [f"the changes take back uncommitted work from the source checkout: {', '.join(undone[:5])}"] * bool(undone)


def _upstream_warnings(git: Git, baseline: Snapshot, now: Snapshot) -> list[str]:
    """After a pull, merge or rebase in the worktree, its changes include other people's."""
    if not now["head"] or not baseline["head"] or now["head"] == baseline["head"]:
        return []
    new = ("rev-list", "--count", now["head"], f"^{baseline['head']}")
    others = ("--not", f"--exclude={now['branch']}", "--branches", f"--exclude=*/{now['branch']}", "--remotes")
    taken = int(git.text(*new)) - int(git.text(*new, *others))
    return [f"the changes include {taken} commit(s) taken from other branches"] * (taken > 0)


class Review:
    """One look at a worktree, against its baseline."""

    def __init__(self, worktree: Worktree, token: str | None = None) -> None:
        self.worktree = worktree
        self.began = time.time_ns()
        self.now = worktree.look()
        record.require_token(worktree, self.now, token)
        self.token = snapshot.token(self.now)
        self.changes = snapshot.compare(worktree.repository, worktree.rules, worktree.baseline, self.now)
        self.scope = Scope(worktree.job["owned"]) if worktree.job else None
        self.violations = violations(self.scope, self.changes, worktree.baseline) if self.scope else []

    def public(self) -> dict[str, Any]:
        worktree = self.worktree
        with files.scratch() as folder:
            trees.write_patch(worktree.repository, worktree.baseline["work"], self.now["work"], f"{folder}/patch")
            with open(f"{folder}/patch", encoding="utf-8", errors="surrogateescape", newline="") as stream:
                patch = stream.read()
        return {
            "ok": True,
            "id": worktree.id,
            "token": self.token,
            "head": self.now["head"],
            "changed_files": sorted(self.changes.files),
            "violations": self.violations,
            "ignored_writes": self.changes.ignored,
            "sensitive_files": self.changes.sensitive,
            "unrecorded_changes": self.changes.unrecorded,
            "reasons": self.reasons(self.violations),
            "warnings": self.warnings(),
            "patch": patch,
        }

    def warnings(self) -> list[str]:
        found = warnings_about(self.worktree.repository, self.worktree.baseline, self.now)
        job, validation, work = self.worktree.job, self.worktree.validation, self.now["work"]
        if not (job and job["acceptance"]) or work in (job["work"], validation and validation["work"]):
            return found
        return [*found, f"it has changed since its acceptance commands ran; wb-worktree validate {self.worktree.id}"]

    def reasons(self, out_of_scope: Collection[str]) -> list[str]:
        """Why a person is needed, as things stand: what was mended since the job ended no longer counts."""
        job, validation = self.worktree.job, self.worktree.validation
        reasons = observed_reasons(self.changes, out_of_scope) - (set() if job else {"no_changes"})
        if job:
            reasons |= set(job["reasons"]) - {
                "out_of_scope_writes",
                "sensitive_files",
                "unrecorded_changes",
                "no_changes",
            }
            if "source_changed" in reasons and self._source_is_back(job["source_changed"]):
                reasons.remove("source_changed")
        if validation and not validation["passed"]:
            reasons.add("failing_tests")
        elif validation and validation["work"] == self.now["work"]:
            reasons -= {"failing_tests", "no_report"}
        return in_order(reasons)

    def _source_is_back(self, paths: list[str]) -> bool:
        source = self.worktree.source_git
        if source.root != self.worktree.source:
            return False
        there = deliveries.found_in(self.worktree, source, paths)
        return there == trees.find(source, self.worktree.baseline["work"], paths)

    def require_deliverable(
        self, out_of_scope: Collection[str], accept: Collection[str], secrets: Collection[str] = ()
    ) -> None:
        reasons = in_order({*self.reasons(out_of_scope), *["sensitive_files"] * bool(secrets)} - set(accept))
        if reasons:
            paths = {*out_of_scope, *secrets, *self.changes.sensitive, *self.changes.unrecorded}
            if self.worktree.job and "source_changed" in reasons:
                paths.update(self.worktree.job["source_changed"])
            raise needs_human(self.worktree.id, reasons, sorted(paths))

    def require_resolved(self) -> None:
        """The files of an unfinished merge hold conflict markers."""
        if self.now["unmerged"]:
            hint = f"resolve them in {self.worktree.path} and git add them, or abort the merge or rebase there"
            raise WbError("CONFLICT", f"{self.worktree.id} has files with unresolved conflicts", hint)


def needs_human(id: str, reasons: list[str], paths: list[str], hint: str = "") -> WbError:
    hint = hint or (
        f"wb-worktree review {id}; mend the cause (then wb-worktree validate {id}), or add --accept {','.join(reasons)}"
    )
    return WbError(
        "NEEDS_HUMAN", f"{id} needs a person: {', '.join(reasons)}", hint, id=id, reasons=reasons, paths=paths
    )


def commands_for(worktree: Worktree, root: str, cwd: str) -> list[tuple[str, str]]:
    """The config's `validate` at the top of a checkout, then the job's acceptance commands in the job's folder."""
    acceptance = worktree.job["commands"] if worktree.job else []
    return [(command, root) for command in worktree.config.commands("validate")] + [(c, cwd) for c in acceptance]


def validate(worktree: Worktree, token: str | None) -> dict[str, Any]:
    scan = Scan(worktree.git)
    now = snapshot.take(worktree.git, worktree.rules, worktree.baseline, scan)
    record.require_token(worktree, now, token)
    with checks.runner_for(worktree) as runner:
        commands = commands_for(worktree, worktree.path, runner.cwd)
        if not commands:
            raise WbError("USAGE", "there is nothing to validate with", "list commands under `validate` in the config")
        state.remove(log := worktree.file("validate.log"))
        checked = checks.run(worktree, runner, commands, scan, now, log)
    if worktree.job:
        changes = snapshot.compare(worktree.repository, worktree.rules, worktree.baseline, now)
        checked = checked.for_patch(worktree.rules, changes, scan)
    worktree.validation = {"work": now["work"], "passed": not checked.failed, "checks": checked.checks}
    worktree.save()
    return {
        "ok": not checked.failed,
        "id": worktree.id,
        "token": snapshot.token(now),
        "checks": checked.checks,
        "verified": checked.verified,
        "unverified_reason": checked.doubt,
    }
