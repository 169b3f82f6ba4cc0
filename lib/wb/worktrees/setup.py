"""The config's setup commands, in a checkout that has just been written."""

from __future__ import annotations

import os

from wb import files
from wb.errors import WbError
from wb.git import snapshot, trees
from wb.worktrees import aside, checkout, checks, create
from wb.worktrees.record import Worktree
from wb.worktrees.runner import Runner


def run(worktree: Worktree, runner: Runner, commands: list[str], log: str) -> None:
    """What the commands write becomes part of the baseline. Work that the worktree already holds outlasts them."""
    if not (commands and worktree.needs_setup):
        return
    before = worktree.look() if worktree.last else worktree.baseline
    own = snapshot.compare(worktree.git, worktree.rules, worktree.baseline, before)
    unseen = (*own.ignored, *own.sensitive, *own.unrecorded)
    loose = [path.rstrip("/") for path in unseen if not worktree.rules.is_dependency(path)]
    with aside.without(worktree, loose):
        ran = (runner.check(command, log, worktree.path) for command in commands)
        failed = next((check for check in ran if check["status"] != "pass"), None)
        for path in loose:
            if files.lstat_below(worktree.path, path):
                files.remove(os.path.join(worktree.path, path))
    if own.files:  # what they derive from that work, such as a lock file, would be checked and never delivered
        after = snapshot.take(worktree.git, worktree.rules, before)
        checkout.put(worktree.git, trees.news(trees.diff(worktree.git, after["work"], before["work"])))
    create.absorb(worktree, before)
    worktree.needs_setup = failed is not None
    worktree.save()
    if failed:
        message = f"the setup command {failed['cmd']!r} failed with exit code {failed['exit_code']}: {failed['tail']}"
        raise WbError("SETUP_FAILED", message, "mend `setup` in the config")


def run_alone(worktree: Worktree, commands: list[str]) -> None:
    """For a worktree that no job is running in."""
    if commands and worktree.needs_setup:
        with checks.runner_for(worktree) as runner:
            run(worktree, runner, commands, worktree.file("setup.log"))
