"""wb-worktree: its verbs and their arguments. What they do is loaded only when one runs."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable
from importlib import import_module

from wb.cli.command import Arguments, Command, Parser, job_flag, job_ids, switch, words
from wb.cli.output import Output

_UNITS = {"": 86400, "s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}


def _age(text: str) -> float:
    found = re.fullmatch(r"(\d{1,9}(?:\.\d+)?)([smhdw]?)", text)
    if not found:
        raise argparse.ArgumentTypeError(f"expected an age such as 30m, 12h or 14d, not {text!r}")
    return float(found[1]) * _UNITS[found[2]]


def _older_than(parser: Parser) -> None:
    parser.add_argument(
        "--older-than", type=_age, default="14d", metavar="AGE", help="since its last change (default 14d)"
    )


def _token(parser: Parser) -> None:
    parser.add_argument("--token", metavar="T", help="refuse if the worktree has changed since review gave this token")


def _accept(parser: Parser) -> None:
    text = "go ahead in spite of these reasons"
    parser.add_argument("--accept", action="append", default=[], metavar="REASON,…", help=text)


def _id_and(name: str, text: str) -> tuple[Callable[[Parser], object], ...]:
    return words(f"ID {name}", f"the worktree (or a record on stdin), then {text}"), job_flag, _token


def _verb(name: str, summary: str, example: str, *arguments: Callable[[Parser], object]) -> tuple[str, Command]:
    module = "worktree_each" if any(add in (job_ids, job_flag) for add in arguments) else "worktree_all"

    def run(parsed: Arguments, out: Output) -> None:
        import_module(f"wb.cli.{module}").run(name, parsed, out)

    guarded = name in ("handoff", "undo", "merge", "push", "pr", "discard", "gc", "trust")
    return name, Command(summary, f"wb-worktree {name} {example}".strip(), run, *arguments, guarded=guarded)


_ID = (job_ids, _token)
_DRY_RUN = switch("--dry-run", "say what would happen, and change nothing")
_HANDOFF = (
    switch("--three-way", "merge with other uncommitted work in the same files, where that is clean"),
    switch("--verify", "require the checks to pass on the combined result"),
    switch("--owned-only", "deliver the part in scope, and keep the rest in the worktree"),
    switch("--with-inherited", "deliver even where the job threw away uncommitted work that it started from"),
    switch("--keep", "do not archive the worktree afterwards"),
)
_MODES = words("MODE LIFETIME", "working-state (default), head or fresh; ephemeral, managed (default) or permanent")
_INHERITED = switch("--with-inherited", "also commit the uncommitted edits that the worktree started from")
COMMANDS = dict(
    [
        _verb("list", "list this repository's worktrees", "--all", switch("--all", "those of every repository")),
        _verb("create", "make a worktree", "head permanent", _MODES),
        _verb("review", "show a worktree's own changes, with a token for them", "3f9c1a7b", *_ID),
        _verb("validate", "run the config's validate commands and the job's acceptance", "3f9c1a7b", *_ID),
        _verb(
            "handoff",
            "deliver its changes to the checkout at --cwd, all or nothing",
            "3f9c1a7b --verify",
            *_ID,
            _accept,
            *_HANDOFF,
            _DRY_RUN,
        ),
        _verb("undo", "take back its last handoff", "3f9c1a7b", *_ID),
        _verb(
            "commit",
            "commit its own changes",
            "3f9c1a7b 'Limit logins'",
            *_id_and("MESSAGE", "the message"),
            _INHERITED,
        ),
        _verb("branch", "put it on a new branch", "3f9c1a7b rate-limit", *_id_and("NAME", "the branch's name")),
        _verb("merge", "merge its commits into the branch at --cwd", "3f9c1a7b", *_ID, _accept),
        _verb("push", "push its branch, never by force", "3f9c1a7b", *_ID, _accept),
        _verb(
            "pr",
            "push, then create or reuse a pull request",
            "3f9c1a7b 'Limit logins'",
            *_id_and("TITLE", "the title"),
            _accept,
        ),
        _verb("release", "apply its lifetime: with nothing of its own, it gives up its checkout", "3f9c1a7b", *_ID),
        _verb("archive", "free its disk, keeping all that restore needs", "3f9c1a7b", *_ID),
        _verb("restore", "bring back an archived or released worktree", "3f9c1a7b", *_ID),
        _verb(
            "discard",
            "delete it, undelivered work included",
            "3f9c1a7b confirm",
            *_id_and("confirm", "the word confirm"),
        ),
        _verb("doctor", "report damage and the size of the spares, changing nothing", ""),
        _verb("recover", "mend what a crash left", ""),
        _verb("gc", "remove what was delivered or empty, and the spares", "--older-than 7d", _older_than, _DRY_RUN),
        _verb("warm", "make spare checkouts ahead of time", "2", words("N", "how many to have ready (default 1)")),
        _verb("trust", "approve the setup and validate commands in .wb-exec.yaml", ""),
    ]
)
