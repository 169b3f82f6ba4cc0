"""wb-lock."""

from __future__ import annotations

import os
import signal
import subprocess
import time
from typing import Any

from wb import flock, locks, scope, state
from wb.bell import Bell
from wb.cli import piped
from wb.cli.command import Arguments, Command, Parser, job_ids, seconds, switch, usage, words
from wb.cli.output import Output
from wb.errors import WbError
from wb.git.run import discover


class _Wanted:
    """The paths on the command line, as a claim."""

    def __init__(self, arguments: Arguments, paths: list[str]) -> None:
        git = discover(arguments.cwd)
        self.root = git.root if git else arguments.cwd
        self.domain = locks.Domain.of(git.common_dir if git else None, self.root)
        try:
            self.owned = [scope.normalise(path, self.root, os.path.relpath(arguments.cwd, self.root)) for path in paths]
        except ValueError as error:
            raise usage(arguments.program, f"a path cannot be claimed: {error}") from error
        if arguments.program != "wb-lock list" and not scope.Scope(self.owned).includes:
            raise usage(arguments.program, "name at least one path")

    def take(self, kind: str, wait: bool = False, **terms: Any) -> tuple[locks.Ticket, flock.Lock]:
        queue, id = locks.Queue(), state.new_id()
        _reap(queue)
        with queue:
            queue.require_free(self.domain, [self.owned], wait)
            claim = locks.Claim(id=id, owned=self.owned, after=[])
            return queue.add(id, self.domain, [claim], kind=kind, root=self.root, **terms)


def _reap(queue: locks.Queue) -> None:
    with queue:
        abandoned = queue.abandoned()
    if abandoned:
        from wb.jobs import ending

        ending.reap(queue)


def list_claims(arguments: Arguments, out: Output) -> None:
    out.record({"ok": True, "claims": locks.Queue().read().holders(_Wanted(arguments, []).domain)})


def check(arguments: Arguments, out: Output) -> None:
    wanted, queue = _Wanted(arguments, arguments.words + arguments.rest), locks.Queue()
    _reap(queue)
    with queue:
        queue.require_free(wanted.domain, [wanted.owned])
    out.record({"ok": True, "owned_paths": wanted.owned, "holders": []})


def acquire(arguments: Arguments, out: Output) -> None:
    expires = arguments.ttl and time.time() + arguments.ttl
    ticket, _ = _Wanted(arguments, arguments.words + arguments.rest).take("acquire", expires=expires, pid=os.getppid())
    out.record({"ok": True, "id": ticket.id, **ticket.holder(ticket.claims[0])})


def release(arguments: Arguments, out: Output) -> None:
    for prefix, _ in piped.subjects(arguments, out):
        with out.reporting(), locks.Queue() as queue:
            found = [
                t for t in queue.tickets if prefix and any(id.startswith(prefix) for id in (t.id, *t.ids - t.done))
            ]
            if len(found) != 1:
                code, count = ("USAGE", "more than one") if found else ("NOT_FOUND", "no")
                raise WbError(code, f"{count} claim has the id {prefix!r}", "wb-lock list")
            if found[0].damage and found[0].damage.code == "STATE_TOO_NEW":
                raise found[0].damage
            if found[0].record["kind"] == "job" or flock.is_held(found[0].file):
                raise WbError(
                    "BUSY", f"a process still holds the claim {prefix}", f"end it first; for a job: wb-cancel {prefix}"
                )
            queue.remove(found[0])
            out.record({"ok": True, "id": found[0].id, "released": True})


def run(arguments: Arguments, out: Output) -> None:
    if not arguments.rest:
        raise usage(arguments.program, "give the command after --")
    ticket, hold = _Wanted(arguments, arguments.words).take("run", arguments.wait)
    if arguments.wait:
        _await_turn(ticket)
    try:
        child = subprocess.Popen(arguments.rest, cwd=arguments.cwd, pass_fds=[hold.fd])  # so the claim outlives us
    except OSError as error:
        raise WbError(
            "CLI_NOT_FOUND", f"cannot run {arguments.rest[0]}: {error.strerror}", "check the command"
        ) from error
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, _: child.send_signal(number))
    status = child.wait()
    hold.close()
    with locks.Queue():  # entering the queue clears a ticket that nobody holds
        out.exit_code = status if status >= 0 else 128 - status


def _await_turn(ticket: locks.Ticket) -> None:
    queue = locks.Queue()
    with Bell() as bell:
        while True:
            _reap(queue)
            if any(queue.unblocked(ticket)):
                return
            queue.sleep(bell, ticket)


def _ttl(parser: Parser) -> None:
    parser.add_argument("--ttl", type=seconds, metavar="S", help="let the claim lapse after this long")


_PATHS = words("PATH", "paths or patterns, as in owned_paths")
_WAIT = switch("--wait", "queue behind a claim instead of exiting 4")
COMMANDS = {
    "list": Command("list the claims on this repository or folder", "wb-lock list", list_claims),
    "check": Command("exit 4 if any of these paths is claimed", "wb-lock check src/auth", check, _PATHS),
    "run": Command(
        "hold a claim while the command after -- runs", "wb-lock run --wait src -- make format", run, _PATHS, _WAIT
    ),
    "acquire": Command(
        "claim paths until they are released", "wb-lock acquire --ttl 600 src/auth", acquire, _PATHS, _ttl
    ),
    "release": Command("end a claim made by acquire, or a damaged one", "wb-lock release 3f9c1a7b", release, job_ids),
}
