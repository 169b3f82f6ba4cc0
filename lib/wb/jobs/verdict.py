"""The evidence about a job, and the result that follows from it."""

from __future__ import annotations

import os
from typing import Any

from wb import schema, state
from wb.executors.protocol import Account, Usage
from wb.git import snapshot, trees
from wb.git.scan import Scan
from wb.git.snapshot import Changes, Snapshot
from wb.jobs.record import JUDGED, Job
from wb.jobs.sites import Site
from wb.scope import Scope
from wb.worktrees import environment, review
from wb.worktrees.checks import Checked
from wb.worktrees.runner import Runner

PROTOCOL = 1


class Evidence:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.status = "failed"
        self.exit_code: int | None = None
        self.confined = False
        self.needs_report = False
        self.blockers: list[str] = []
        self._obstacles: list[str] = []  # the blockers that the executor names
        self.warnings: list[str] = []
        self.report: dict[str, Any] | None = None
        self.now: Snapshot | None = None
        self.changes = Changes({}, {}, [], [], [])
        self.violations: list[str] = []
        self.checked = Checked([])
        self.source_changes: list[str] = []
        self.source_changed: list[str] = []  # those of them that the job owns
        self.shared_git_changes: list[str] = []

    def fail(self, status: str, cause: str) -> None:
        self.status = status
        self.blockers.append(cause)

    def hear(self, account: Account) -> None:
        """Keep the executor's report if it has the right shape, and its blockers in any case."""
        problem = None if account.report is None else schema.problem(account.report, "report")
        self.report = None if problem else account.report
        said = (account.report or {}).get("blockers") or []
        self._obstacles = [str(blocker) for blocker in (said if isinstance(said, list) else [said])]
        self.warnings += [f"the executor's report was passed over: {problem.text}"] if problem else []

    def observe(self, site: Site) -> Scan | None:
        """Look at the files, and write the patch."""
        scan, now = site.look()
        self.weigh(site, now)
        self.now = now
        return scan

    def salvage(self, site: Site) -> None:
        """After a failure, the patch still holds what the executor did, whatever acceptance commands did since."""
        self.now = None
        if judged := state.read_if_whole(self.job.file(JUDGED), "snapshot"):
            self.weigh(site, judged["snapshot"])
        else:
            self.observe(site)

    def check(self, site: Site, runner: Runner, scan: Scan, now: Snapshot) -> None:
        """Run the acceptance commands on the snapshot that was observed."""
        state.write(self.job.file(JUDGED), {"snapshot": now})
        environment.drop_bytecode(site.git.root, self.changes.files)
        self.checked = site.check(runner, scan, now).for_patch(site.rules, self.changes, scan if site.source else None)
        state.remove(self.job.file(JUDGED))

    def weigh(self, site: Site, now: Snapshot) -> None:
        self.changes, work, self.source_changes = site.own(now)
        self.violations = review.violations(Scope(self.job.task["owned_paths"]), self.changes, site.baseline)
        draft = self.job.file(".change.patch")
        trees.write_patch(site.objects, site.baseline["work"], work, draft)
        os.replace(draft, self.job.file("change.patch"))
        self.warnings += review.warnings_about(site.objects, site.baseline, now) if self.job.git_dirs else []

    def reasons(self) -> list[str]:
        report, acceptance = self.report or {}, self.job.task["acceptance"]
        found = review.observed_reasons(self.changes, self.violations)
        if self.status != "done":
            found = found - {"no_changes"} | {self.status}
        admitted = any(test["status"] == "fail" for test in report.get("tests", ()))
        others = {
            "blocked": any(blocker.strip() for blocker in self._obstacles),
            "failing_tests": self.checked.failed if acceptance else admitted,
            "no_report": self.status == "done" and self.needs_report and not self.report and not acceptance,
            "source_changed": self.source_changed,
        }
        return review.in_order(found | {reason for reason, evidence in others.items() if evidence})

    @property
    def verified(self) -> bool:
        return self.status == "done" and self.checked.verified

    def _unverified_reason(self) -> str | None:
        if self.checked.failed and self.checked.hidden:
            return f"the commands ran without {', '.join(self.checked.hidden[:5])}, which the patch does not hold"
        return self.checked.doubt

    def usage(self) -> Usage:
        return (
            Account(*self.job.account).usage
            if self.job.account
            else Usage(input_tokens=0, output_tokens=0, cost_usd=None)
        )

    def attempt(self) -> dict[str, Any]:
        """One line of the result's `attempts`."""
        failed = [check["cmd"] for check in self.checked.failed]
        summary = {"status": self.status, "exit_code": self.exit_code, "reasons": self.reasons()}
        return {"turn": len(self.job.attempts) + 1, **summary, "failed": failed, "violations": self.violations[:20]}

    def result(self, worktree: str | None) -> dict[str, Any]:
        job, report, reasons = self.job, self.report or {}, self.reasons()
        return {
            "protocol": PROTOCOL,
            "ok": self.status == "done" and not reasons,
            "job_id": job.id,
            "name": job.task.get("name"),
            "status": self.status,
            "exit_code": self.exit_code,
            "elapsed_s": job.elapsed(),
            "isolated": job.isolated,
            "confined": self.confined,
            "executor": job.executor,
            "from": job.mode,
            "worktree": worktree,
            "token": snapshot.token(self.now) if self.now and worktree else None,
            "rivals": job.rivals,
            "job_dir": job.file(),
            "result": {
                "summary": report.get("summary", ""),
                "changed_files": report.get("changed_files", []),
                "tests": report.get("tests", []),
                "blockers": [*self.blockers, *self._obstacles],
                "notes": report.get("notes", ""),
                "changed_files_git": sorted(self.changes.files),
                "violations": self.violations,
                "ignored_writes": self.changes.ignored,
                "sensitive_files": self.changes.sensitive,
                "unrecorded_changes": self.changes.unrecorded,
                "source_changes": self.source_changes,
                "shared_git_changes": self.shared_git_changes,
                "acceptance": self.checked.checks,
                "verified": self.verified,
                "unverified_reason": self._unverified_reason(),
                "warnings": self.warnings,
                "attempts": job.attempts,
                "usage": self.usage(),
                "needs_human": {"required": bool(reasons), "reasons": reasons},
                "artifacts": {
                    "patch": job.file("change.patch"),
                    "patch_bytes": os.path.getsize(job.file("change.patch")),
                    "stdout": job.file("stdout.jsonl"),
                    "stderr": job.file("stderr.log"),
                },
            },
        }
