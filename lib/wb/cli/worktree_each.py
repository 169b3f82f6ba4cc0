"""The verbs of wb-worktree that act on each worktree that they are given."""

from __future__ import annotations

import os
from functools import cached_property
from typing import Any

from wb import errors, flock, state
from wb.cli import piped
from wb.cli.command import Arguments, usage
from wb.cli.output import Output
from wb.errors import WbError
from wb.git.run import Git, discover
from wb.jobs import record as jobs
from wb.worktrees import archive, record, removal, review
from wb.worktrees.removal import Chores
from wb.worktrees.review import Review

Record = dict[str, Any]
_WITH_TEXT = {"commit": "a message", "branch": "a name", "pr": "a title"}
_DELIVERING = ("handoff", "merge", "push", "pr")


def run(verb: str, arguments: Arguments, out: Output) -> None:
    call = _Call(verb, arguments)
    for prefix, piped_record in piped.subjects(arguments, out):
        with out.reporting(), Chores() as chores:
            result = call.on(state.complete_id(prefix, "records", "jobs", "checkouts"), piped_record, chores)
            out.record(result, 0 if result["ok"] else errors.NEEDS_PERSON)


class _Call:
    """One command line. Each verb is the method of its name, called with the worktree's turn held."""

    def __init__(self, verb: str, arguments: Arguments) -> None:
        self._verb, self._arguments = verb, arguments
        given = [*arguments.words, *arguments.rest]
        ids = len(given)
        if verb in _WITH_TEXT:
            ids = int(len(given) > 1 and not arguments.job)
            if not " ".join(given[ids:]).strip():
                raise usage(arguments.program, f"{verb} needs {_WITH_TEXT[verb]}")
        elif verb == "discard":
            ids -= given[-1:] == ["confirm"]
        arguments.words, self._text = given[:ids], " ".join(given[ids:])
        self._accept = [name.strip() for listed in getattr(arguments, "accept", ()) for name in listed.split(",")]
        if unknown := set(self._accept) - set(review.REASONS):
            raise usage(arguments.program, f"--accept takes {', '.join(review.REASONS)}; not {min(unknown)!r}")

    @cached_property
    def _target(self) -> Git:
        if git := discover(self._arguments.cwd):
            return git
        message = f"{self._arguments.cwd} is not in a git repository"
        raise WbError("WRONG_REPOSITORY", message, "run this in the checkout to deliver to, or name it with --cwd")

    def on(self, id: str, piped_record: Record, chores: Chores) -> Record:
        self._chores, self._token = chores, self._arguments.token or piped_record.get("token")
        if self._verb == "discard" and self._is_unreadable(id):
            from wb.worktrees import recovery

            self._require_confirmed(id)
            recovery.discard_unreadable(id, discover(self._arguments.cwd), chores)
            return {"ok": True, "id": id, "state": "discarded"}
        self._require_job_ended(id)
        with record.turn(id) as turn:
            self._turn: flock.Lock = turn
            self._worktree = record.load(id)
            if self._verb != "review":
                record.require_idle(self._worktree)
            if self._verb != "discard":
                record.require_sound(self._worktree)
            result: Record = getattr(self, f"_{self._verb}")()
            return result

    def _is_unreadable(self, id: str) -> bool:
        try:
            return record.find(id) is None and os.path.isdir(state.path("checkouts", id))
        except WbError as error:
            return error.code == "STATE_CORRUPT"

    def _require_job_ended(self, id: str) -> None:
        has_worktree = os.path.isdir(state.path("records", id))
        if has_worktree and os.path.exists(state.path("jobs", id, "exit.json")):
            return
        from wb.jobs import control

        job = jobs.find(id)
        if job and control.settle(job) and not (has_worktree and self._verb == "review"):
            raise WbError("BUSY", f"job {id} has not ended", f"wb-collect --wait {id}, or wb-cancel {id}")
        if job and not os.path.isdir(state.path("records", id)):
            reasons = (job.ending() or {}).get("reasons")
            if reasons and self._verb in _DELIVERING:
                raise review.needs_human(id, reasons, [], f"it has no worktree to deliver; wb-collect {id} says why")
            cause = "no longer has a worktree" if job.isolated else "ran in place, so its changes are there already"
            raise WbError("NOT_FOUND", f"job {id} {cause}", f"wb-collect {id}")

    def _look(self) -> Review:
        return Review(self._worktree, self._token)

    def _checked_out(self) -> Review:
        """For the verbs that run the user's hooks, which may need the dependencies."""
        self._make_ready(with_setup=True)
        return self._look()

    def _review(self) -> Record:
        return self._look().public()

    def _validate(self) -> Record:
        review.commands_for(self._worktree, "", "")
        self._make_ready(with_setup=True)
        return review.validate(self._worktree, self._token)

    def _handoff(self) -> Record:
        from wb.worktrees import handoff

        options = handoff.Options(
            self._accept, *(getattr(self._arguments, name) for name in handoff.Options._fields[1:])
        )
        return handoff.handoff(self._look(), self._target, options, self._turn, self._chores)

    def _undo(self) -> Record:
        from wb.worktrees import handoff

        if self._token:
            self._look()
        return handoff.undo(self._worktree)

    def _commit(self) -> Record:
        from wb.worktrees import commits

        return commits.commit(self._checked_out(), self._text, self._arguments.with_inherited)

    def _branch(self) -> Record:
        from wb.worktrees import commits

        self._make_ready(with_setup=False)
        commits.branch(self._look().worktree, self._text)
        return self._worktree.public()

    def _merge(self) -> Record:
        from wb.worktrees import commits

        return commits.merge(self._look(), self._target, self._accept)

    def _push(self) -> Record:
        from wb.worktrees import publish

        return publish.push(self._checked_out(), self._accept)

    def _pr(self) -> Record:
        from wb.worktrees import publish

        return publish.pull_request(self._checked_out(), self._text, self._accept)

    def _release(self) -> Record:
        archive.release(self._worktree, self._look().now, self._chores)
        return self._worktree.public()

    def _archive(self) -> Record:
        archive.archive(self._worktree, self._look().now, self._turn, self._chores)
        self._chores.run_first()
        return self._worktree.public()

    def _restore(self) -> Record:
        if self._token and self._worktree.state == "active":  # otherwise the next step checks it
            self._look()
        self._make_ready(with_setup=self._worktree.state == "released")
        return self._worktree.public()

    def _make_ready(self, with_setup: bool) -> None:
        from wb.worktrees import setup

        worktree = self._worktree
        wanted = with_setup and (worktree.needs_setup or worktree.state != "active")
        commands = worktree.config.commands("setup") if wanted else []
        if self._token and (commands or worktree.state != "active"):
            self._look()
            self._token = None  # the checkout is about to be written
        archive.restore(worktree, self._chores)
        setup.run_alone(worktree, commands)

    def _require_confirmed(self, id: str) -> None:
        if not self._text:
            message = f"discarding {id} deletes work that has not been delivered"
            raise WbError("CONFIRM_REQUIRED", message, f"wb-worktree discard {id} confirm")

    def _discard(self) -> Record:
        worktree = self._worktree
        self._require_confirmed(worktree.id)
        if worktree.pending and worktree.pending["step"] in ("handoff", "undo", "merge"):
            record.require_sound(worktree)  # its journal is what can mend the target
        if self._token:
            self._look()
        removal.give_up(worktree, "discarded", self._chores)
        return {"ok": True, "id": worktree.id, "state": "discarded"}
