"""The processes that serve one dispatch.

They inherit the dispatcher's environment and its hold on the ticket. Each takes the next job that may start and
supervises it, so their number follows --max-parallel and not the length of the batch.
"""

from __future__ import annotations

import os
import signal
from contextlib import suppress

from wb import background, flock, locks, state
from wb.bell import Bell, ring_all
from wb.errors import WbError
from wb.jobs import ending, supervise
from wb.jobs.record import Job
from wb.jobs.supervise import Batch, Supervisor
from wb.jobs.surroundings import Look
from wb.worktrees.removal import Chores


def launch(batch: Batch, ticket: locks.Ticket, hold: flock.Lock, look: Look | None) -> None:
    """Return once each server has taken a job or found that it must wait."""
    reader, writer = os.pipe()
    # A batch gets at least two, so that the death of one strands no other job.
    for _ in range(min(len(batch.jobs), max(batch.max_parallel, 2))):
        background.detach(lambda: _Server(batch, ticket, hold, look, writer).serve(), [hold.fd, writer])
    os.close(writer)
    os.read(reader, 1)
    os.close(reader)


class _Server:
    def __init__(
        self, batch: Batch, ticket: locks.Ticket, hold: flock.Lock, look: Look | None, ready: int | None
    ) -> None:
        self._batch, self._ticket, self._hold, self._look, self._ready = batch, ticket, hold, look, ready
        self._queue = locks.Queue()
        self._queue.tickets = [ticket]
        self._job: Job | None = None

    def serve(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, self._asked_to_stop)
        with Bell() as bell:
            while marker := self._next(bell):
                assert self._job
                chores = Chores()
                with marker, suppress(WbError, OSError):  # a job that cannot be ended now is reaped later
                    supervise.mark_started(self._job)
                    self._report_ready()
                    supervisor = Supervisor(self._job, self._batch, bell, self._look)
                    supervisor.run(self._queue, chores)
                    self._look = supervisor.look
                self._job = None
                chores.run()

    def _next(self, bell: Bell) -> flock.Lock | None:
        """Wait for a job that may start, and take its marker. None when all have been taken."""
        queue = self._queue
        while True:
            with queue:
                if not queue.find(self._ticket.name) or self._batch.jobs.keys() <= self._ticket.done | queue.running:
                    return None
                abandoned = queue.abandoned()
                if not abandoned and (id := next(queue.startable(self._ticket), None)):
                    self._job = self._batch.jobs[id]
                    return queue.start(id)
            if abandoned:
                for _ in range(ending.reap(queue).count(self._ticket.name)):
                    self._replace_sibling()
                continue
            if self._ready is not None:
                locks.note_server(self._ticket)
            self._report_ready()
            self._look = None
            queue.sleep(bell, self._ticket)

    def _replace_sibling(self) -> None:
        background.detach(lambda: _Server(self._batch, self._ticket, self._hold, None, None).serve(), [self._hold.fd])

    def _report_ready(self) -> None:
        if self._ready is not None:
            os.close(self._ready)
            self._ready = None

    def _asked_to_stop(self, *_: object) -> None:
        if not self._job:
            raise SystemExit
        state.write_text(self._job.file("cancel"), "")
        ring_all()
