"""Push and pull requests."""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from typing import Any

from wb.errors import WbError
from wb.git.run import clean_environment
from wb.worktrees import commits, forerunners
from wb.worktrees.record import Worktree
from wb.worktrees.review import Review
from wb.worktrees.start import remote_of

_GH_TIMEOUT_S = 120


def _require_pushable(looked: Review, accept: Collection[str]) -> tuple[str, list[str]]:
    worktree = looked.worktree
    warnings = commits.require_publishable(looked, accept, all_committed=worktree.job is not None)
    if not looked.now["branch"]:
        raise WbError("NO_BRANCH", f"{worktree.id} is not on a branch", f"wb-worktree branch {worktree.id} NAME")
    forerunners.require_in_tree(worktree, looked.now["tree"])
    return looked.now["branch"], warnings


def _anchored(worktree: Worktree, remote: str) -> list[str]:
    """Git's options that make a remote's relative path start from the source checkout, as it does for the user."""
    urls = worktree.git.text("remote", "get-url", "--push", "--all", "--", remote).split("\n")
    relative = [url for url in urls if not re.match(r"[/~]|[^/]*:", url)]
    return [part for url in relative for part in ("-c", f"url.{worktree.source}/{url}.insteadOf={url}")]


def _push(looked: Review, branch: str) -> str:
    """The commit that was judged is the one that is pushed, and never by force."""
    worktree = looked.worktree
    remote = remote_of(worktree.git)
    alone = ("--quiet", "--no-follow-tags", "--recurse-submodules=no")
    refspec = f"{looked.now['head']}:refs/heads/{branch}"
    done = worktree.git.as_user(*_anchored(worktree, remote), "push", *alone, "--", remote, refspec)
    if done.returncode:
        raise commits.rejected(
            "the push", done, "if the remote branch has moved, merge it in the worktree and push again"
        )
    if branch == worktree.own_branch:
        worktree.own_branch = None
        worktree.save()
    return remote


def push(looked: Review, accept: Collection[str]) -> dict[str, Any]:
    branch, warnings = _require_pushable(looked, accept)
    return {
        "ok": True,
        "id": looked.worktree.id,
        "branch": branch,
        "remote": _push(looked, branch),
        "warnings": warnings,
    }


def pull_request(looked: Review, title: str, accept: Collection[str]) -> dict[str, Any]:
    worktree = looked.worktree
    branch, warnings = _require_pushable(looked, accept)
    # Asking first means that nothing is pushed when gh is missing or not logged in.
    listed = _gh(worktree, "pr", "list", f"--head={branch}", "--state=open", "--json=url,isCrossRepository")
    existing = [found["url"] for found in json.loads(listed or "[]") if not found.get("isCrossRepository")]
    _push(looked, branch)
    create = ("pr", "create", f"--head={branch}", f"--title={title}", "--body-file=-")
    url = existing[0] if existing else _gh(worktree, *create, stdin=_body(looked)).split("\n")[-1]
    return {"ok": True, "id": worktree.id, "branch": branch, "url": url, "created": not existing, "warnings": warnings}


def _gh(worktree: Worktree, *args: str, stdin: str = "") -> str:
    import sh

    env = clean_environment() | {"GH_PROMPT_DISABLED": "1", "GH_NO_UPDATE_NOTIFIER": "1", "NO_COLOR": "1"}
    options: dict[str, Any] = {"_cwd": worktree.path, "_env": env, "_tty_out": False, "_timeout": _GH_TIMEOUT_S}
    try:
        return str(sh.Command("gh")(*args, _in=stdin or "\n", **options)).strip()
    except sh.CommandNotFound as error:
        raise WbError("CLI_NOT_FOUND", "pr needs the GitHub CLI, gh", "install gh, or use wb-worktree push") from error
    except (sh.ErrorReturnCode, sh.TimeoutException) as error:
        said = getattr(error, "stderr", b"it timed out").decode(errors="replace").strip()
        raise WbError(
            "GH_FAILED", f"gh {' '.join(args[:2])} failed: {said}", "gh auth status; gh auth login"
        ) from error


def _body(looked: Review) -> str:
    job, validation = looked.worktree.job, looked.worktree.validation
    checks = job["acceptance"] if job and job["work"] == looked.now["work"] else []
    if validation and validation["work"] == looked.now["work"]:
        checks = validation["checks"]
    results = "\n".join(f"{check['status']}: {check['cmd']}" for check in checks)
    goal = f"## Goal\n\n{_fenced(job['goal'])}\n\n" if job else ""
    return f"{goal}## Acceptance\n\n{_fenced(results) if checks else 'No command has been run on these files.'}\n"


def _fenced(text: str) -> str:
    """Inside a fence, text mentions nobody and closes no issue."""
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}\n{text}\n{fence}"
