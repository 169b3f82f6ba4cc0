"""Claims and the queue.

Each dispatch or `wb-lock` call leaves a ticket that lists its claims in `queue/`, numbered as they arrive. A claim
may run once no earlier ticket has an unfinished claim that overlaps it, so the order is fair and cannot deadlock. The
ticket is held with flock by the processes that serve it, and a running job's marker in `running/` by its supervisor.
A marker outlives a dead supervisor, and keeps the claim until someone has stopped the job's processes.
"""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple, TypedDict

from wb import bell, files, flock, scope, state
from wb.errors import WbError
from wb.scope import Scope


class Claim(TypedDict):
    id: str
    owned: list[str]
    after: list[str]  # claims of the same ticket that must end first


class Domain(NamedTuple):
    """Where claims meet: a repository, or the file system for folders outside git."""

    key: str
    prefix: str  # makes a folder's patterns absolute, so that a folder and its subfolder see each other's claims

    @classmethod
    def of(cls, common_dir: str | None, folder: str) -> Domain:
        return cls(files.digest(common_dir), "" if common_dir else scope.escape(folder.strip("/") + "/").lstrip("/"))

    def scope(self, owned: list[str]) -> Scope:
        return Scope(f"!{self.prefix}{p[1:]}" if p.startswith("!") else self.prefix + p for p in owned)


class Ticket:
    def __init__(self, name: str) -> None:
        self.name = name
        self.file = state.path("queue", name)
        self.id = name.removesuffix(".json").rpartition("-")[2]
        self.key = name.partition("-")[2].partition("-")[0]
        self.damage: WbError | None = None
        self.record: dict[str, Any] = {"claims": [], "kind": "damaged", "prefix": "", "expires": None}
        try:
            self.record = state.read(self.file, "claims", "kind", "prefix", "expires", "since") or self.record
        except WbError as error:
            self.damage = error if error.code == "STATE_TOO_NEW" else None
        if self.record["kind"] == "damaged" and not self.damage:
            hint = f"once its holder has stopped: wb-lock release {self.id}"
            self.damage = WbError("STATE_CORRUPT", f"the claim {self.file} is damaged, so no path counts as free", hint)
        self.claims: list[Claim] = self.record["claims"]
        self.ids = {claim["id"] for claim in self.claims}
        self.done: set[str] = set()
        self._blockers: dict[tuple[str, str], set[str]] = {}

    @cached_property
    def scopes(self) -> dict[str, Scope]:
        return {claim["id"]: Domain(self.key, self.record["prefix"]).scope(claim["owned"]) for claim in self.claims}

    @cached_property
    def _reach(self) -> Scope:
        return Scope({pattern for found in self.scopes.values() for pattern in found.includes})

    def is_held(self) -> bool:
        if self.record["kind"] == "acquire":
            return bool(time.time() < (self.record["expires"] or float("inf")))
        return flock.is_held(self.file)

    def overlapping(self, wanted: Scope, asker: tuple[str, str] | None = None) -> set[str]:
        """The unfinished claims here that overlap a scope. The answer is remembered for an `asker`."""
        found = self._blockers.get(asker) if asker else None
        if found is None:
            near = wanted.overlaps(self._reach)
            found = {id for id, theirs in self.scopes.items() if wanted.overlaps(theirs)} if near else set()
            self._blockers.update({asker: found} if asker else {})
        return found - self.done

    def holder(self, claim: Claim) -> dict[str, Any]:
        pid = state.read_text(marker_file(claim["id"])) or state.read_text(_log(self.name, "pid"))
        return {
            "job_id": claim["id"],
            "owned_paths": claim["owned"],
            "pid": int(pid) if pid.isdigit() else self.record.get("pid"),
            "since": state.timestamp(self.record["since"]),
            "root": self.record["root"],
            "kind": self.record["kind"],
            "expires": self.record["expires"] and state.timestamp(self.record["expires"]),
        }


def _log(ticket: str, kind: str) -> str:
    return state.path("queue", f".{ticket}.{kind}")


def marker_file(id: str) -> str:
    return state.path("running", id)


def note_server(ticket: Ticket) -> None:
    """Say which process waits on behalf of the ticket's queued claims."""
    state.write_text(_log(ticket.name, "pid"), str(os.getpid()))


class Queue:
    """The tickets as last read. `with queue:` reads them again under the lock that every change needs."""

    def __init__(self) -> None:
        self.tickets: list[Ticket] = []
        self.running: set[str] = set()
        self._changed = False

    def read(self) -> Queue:
        known = {ticket.name: ticket for ticket in self.tickets}
        found = (known.get(name) or Ticket(name) for name in state.names("queue"))
        self.tickets = [ticket for ticket in found if os.path.exists(ticket.file)]
        for ticket in self.tickets:
            ticket.done = set(state.read_text(_log(ticket.name, "done")).split())
        self.running = set(state.names("running"))
        return self

    def __enter__(self) -> Queue:
        self._mutex = flock.mutex("queue")
        for ticket in list(self.read().tickets):
            finished = ticket.ids <= ticket.done
            if not ticket.damage and (finished or (ticket.record["kind"] != "job" and not ticket.is_held())):
                self.remove(ticket)
        return self

    def __exit__(self, *_: object) -> None:
        self._mutex.close()
        if self._changed:
            self._changed = False
            bell.ring_all()

    def holders(self, domain: Domain | None, wanted: list[Scope] | None = None) -> list[dict[str, Any]]:
        """The live claims in a domain; with `wanted`, those that overlap one of these scopes."""
        found = []
        for ticket in self.tickets:
            if domain and ticket.key != domain.key and not (ticket.damage and not ticket.key):
                continue
            if ticket.damage:
                if wanted is not None:
                    raise ticket.damage
                found.append({"job_id": ticket.id, "owned_paths": [scope.EVERYTHING], "kind": "damaged"})
                continue
            ids = ticket.ids - ticket.done if wanted is None else {i for s in wanted for i in ticket.overlapping(s)}
            ids &= ids if ticket.is_held() else self.running
            found += [ticket.holder(claim) for claim in ticket.claims if claim["id"] in ids and claim["owned"]]
        return found

    def require_free(self, domain: Domain, owned: list[list[str]], wait: bool = False) -> None:
        holders = self.holders(domain, [domain.scope(patterns) for patterns in owned if patterns])
        if holders and not wait:
            first = holders[0]
            message = f"{first['job_id']} has claimed {', '.join(first['owned_paths'][:5])}"
            hint = (
                "queue behind it with --wait-lock (wb-lock run: --wait), or own other paths; wb-jobs shows the claims"
            )
            raise WbError("PATHS_LOCKED", message, hint, holders=holders[:200])

    def add(self, id: str, domain: Domain, claims: list[Claim], **record: Any) -> tuple[Ticket, flock.Lock]:
        """Join the queue. The ticket lives as long as some process has the returned lock."""
        numbers = (ticket.name.partition("-")[0] for ticket in self.tickets)
        name = f"{max(map(int, filter(str.isdigit, numbers)), default=0) + 1:012}-{domain.key}-{id}.json"
        file = os.path.join(state.folder("queue"), name)
        fields = {"claims": claims, "prefix": domain.prefix, "since": time.time(), "expires": None, "pid": os.getpid()}
        state.write(file, fields | record)
        self.tickets.append(Ticket(name))
        return self.tickets[-1], flock.Lock(file)

    def remove(self, ticket: Ticket) -> None:
        for file in (ticket.file, _log(ticket.name, "done"), _log(ticket.name, "pid")):
            state.remove(file)
        self.tickets = [other for other in self.tickets if other.name != ticket.name]
        self._changed = True

    def find(self, name: str) -> Ticket | None:
        return next((ticket for ticket in self.tickets if ticket.name == name), None)

    def unblocked(self, ticket: Ticket) -> Iterator[str]:
        """A ticket's waiting claims that have nothing ahead of them."""
        ahead = [other for other in self.tickets if other.name < ticket.name and other.key == ticket.key]
        cleared: set[str] = set()  # one that was cancelled in the queue still passes on its wait
        for claim in ticket.claims:
            id = claim["id"]
            if (id in self.running and id not in ticket.done) or not cleared.issuperset(claim["after"]):
                continue
            if id in ticket.done:
                cleared.add(id)
            elif not claim["owned"] or not any(
                o.damage or o.overlapping(ticket.scopes[id], (ticket.id, id)) for o in ahead
            ):
                yield id

    def startable(self, ticket: Ticket) -> Iterator[str]:
        """Its jobs that may start now. Free slots go to earlier tickets first."""
        taken = len(self.running)
        for other in self.tickets:
            if other.record["kind"] == "job" and other.name <= ticket.name:
                waiting = self.unblocked(other)
                while taken < other.record["max_parallel"] and (id := next(waiting, None)):
                    taken += 1
                    if other.name == ticket.name:
                        yield id

    def start(self, id: str) -> flock.Lock:
        """Take a job's marker: to run the job, or to end one that nobody runs."""
        state.folder("running")
        marker = flock.Lock(marker_file(id))
        try:
            os.ftruncate(marker.fd, 0)
            os.write(marker.fd, str(os.getpid()).encode())
        except OSError:  # on a full disk, the lock alone will do
            pass
        self.running.add(id)
        self._changed = True
        return marker

    def finish(self, name: str, id: str) -> bool:
        """End a claim. True if it was the last of its ticket."""
        ticket = self.find(name)
        last = not ticket or (not ticket.damage and ticket.ids <= {*ticket.done, id})
        if ticket and last:
            self.remove(ticket)
        elif ticket:
            state.append_line(_log(name, "done"), id)
        state.remove(marker_file(id))
        self._changed = True
        return last

    def abandoned(self) -> dict[str, str]:
        """The jobs whose supervisor has died, each with its ticket's name where that is known."""
        dead = {id: "" for id in self.running if not flock.is_held(marker_file(id))}
        if dead and any(ticket.damage and ticket.damage.code == "STATE_TOO_NEW" for ticket in self.tickets):
            dead = {id: "" for ticket in self.tickets for id in ticket.ids & dead.keys()}  # the rest may be its jobs
        for ticket in self.tickets:
            if ticket.record["kind"] == "job" and (dead or not ticket.is_held()):
                orphans = ticket.ids - ticket.done - self.running if not ticket.is_held() else set()
                dead.update(dict.fromkeys(orphans | dead.keys() & ticket.ids, ticket.name))
        return dead

    def sleep(self, waiter: bell.Bell, ours: Ticket | None = None, timeout: float | None = None) -> None:
        """Wait until the queue may have changed: a ring, a holder's death, or the end of a claim's time."""
        tickets = [ticket for ticket in self.tickets if not ours or ticket.name < ours.name]
        held = [ticket.file for ticket in tickets if ticket.record["kind"] in ("job", "run")]
        ends = [ticket.record["expires"] - time.time() for ticket in tickets if ticket.record["expires"]]
        ends += [] if timeout is None else [timeout]
        waiter.wait([*held, *map(marker_file, self.running)], min(ends, default=None))
