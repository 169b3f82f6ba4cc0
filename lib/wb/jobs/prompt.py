"""What an executor is told."""

from __future__ import annotations

import os

from wb import files, names
from wb.jobs.record import Job
from wb.scope import EVERYTHING
from wb.worktrees.checks import Checked

_RULES = """\
## Rules
- Work only in the current checkout. Do not push, and do not delegate this task to another agent.
- Your changes are read from the files, so there is no need to commit. Files that git ignores are not delivered.
- If you cannot finish, stop and say why under "blockers"."""

_REPORT = """\
## Report
End with one message that holds only this JSON object, filled in truthfully:
{"summary": "what you did", "changed_files": ["path"], \
"tests": [{"cmd": "command", "status": "pass, fail or skipped", "detail": "what it showed"}], "blockers": []}"""


def _listing(title: str, items: list[str]) -> str:
    return "\n".join([title, *(f"- {item}" for item in items)]) if items else ""


def input_files(job: Job, root: str) -> list[str]:
    """The inputs where the executor will find them: an ignored file is only in the source checkout."""
    found = []
    for path in job.task["inputs"]:
        twin = root + path[len(job.root) :]
        in_checkout = files.inside(path, job.root) and (os.path.lexists(twin) or names.is_secret("/", path))
        found.append(twin if in_checkout else path)
    return found


def _scope(job: Job) -> str:
    owned = job.task["owned_paths"]
    where = (
        f"the repository root, which is {os.path.relpath('.', job.subdir)} from here" if job.subdir else "this folder"
    )
    rule = "You may add new files. Do not change or delete any file that exists."
    if owned == [EVERYTHING]:
        return "## What you may change\nAny file in the checkout."
    if any(not pattern.startswith("!") for pattern in owned):
        rule = "Add, change or delete only the paths below; anything else fails the job."
    legend = f" Paths are relative to {where}. Each covers all below it; * and ** are wildcards, and ! excludes."
    return _listing(f"## What you may change\n{rule}{legend}", owned) or f"## What you may change\n{rule}"


def compose(job: Job, root: str, in_session: bool) -> str:
    """A follow-up in the same session need not repeat the task."""
    task, cwd = job.task, os.path.join(root, job.subdir)
    inputs = [os.path.relpath(path, cwd) if files.inside(path, root) else path for path in input_files(job, root)]
    whole = [
        f"# Task\n{task['goal']}",
        *(f"## {key.title()}\n{task[key]}" for key in ("context", "notes") if task.get(key)),
        _listing("## Read first", inputs),
        _scope(job),
        _listing(
            "## Acceptance\nThese commands are run in this folder after you finish, and must pass:", task["acceptance"]
        ),
        _RULES,
    ]
    follow_up = [f"# Follow-up\nYour earlier changes are still in the checkout.\n\n{job.message}"] * bool(job.message)
    return "\n\n".join(filter(None, [*([] if in_session and job.message else whole), *follow_up, _REPORT])) + "\n"


def repair(checked: Checked, violations: list[str]) -> str:
    """The follow-up of a retry."""
    parts = [_listing("These paths are outside what you may change. Put them back as they were:", violations[:200])]
    for check in checked.failed:
        parts.append(
            f"The acceptance command `{check['cmd']}` failed with exit code {check['exit_code']}:\n{check['tail']}"
        )
    if checked.failed:
        parts.append(_listing("These are not delivered, so the commands ran without them:", list(checked.hidden[:50])))
    return "\n\n".join(filter(None, parts))
