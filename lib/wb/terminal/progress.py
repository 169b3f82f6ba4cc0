"""How the jobs that a tool waits for are getting on, on stderr."""

from __future__ import annotations

import os
import time
from contextlib import suppress

from wb import state
from wb.errors import WbError
from wb.jobs import record
from wb.jobs.record import Job
from wb.terminal import words

_ERASE = "\r\x1b[K"
_UNWRAPPED = "\x1b[?7l{}\x1b[?7h"  # so that wide characters cannot spill onto a second line
_REDRAW_S = 0.1
_FIRST_LINE_S, _NEXT_LINE_S = 1, 3


class Progress:
    """One line that is redrawn, if `alone`. The cursor is never hidden, so no way of dying leaves it so.

    Otherwise the next program in the pipe may write to the same terminal at any moment, and the only thing that
    cannot garble its output is a whole line, written once and never touched again.
    """

    def __init__(self, total: int, alone: bool) -> None:
        self._total = total
        self._redraws = alone and os.environ.get("TERM") != "dumb"
        self._due = time.monotonic() + (0 if self._redraws else _FIRST_LINE_S)
        self._began = time.monotonic()
        self._drawn = False
        self._said = ""

    def show(self, waiting: list[Job]) -> None:
        if time.monotonic() < self._due or not _in_foreground():
            return
        with suppress(OSError, WbError):  # a lost terminal or a damaged record is for the result to report
            standing, elapsed, activity = self._describe(waiting, self._total)
            line = words.harmless(words.joined(standing, words.duration(elapsed), activity))
            room = (os.get_terminal_size(2).columns or 80) - 1
            line = line if len(line) <= room else line[: room - 1] + "…"
            if self._redraws:
                self._drawn = True
                os.write(2, (_ERASE + _UNWRAPPED.format(line)).encode())
            elif standing + activity == self._said:
                return
            else:
                os.write(2, f"{line}\n".encode())
            self._said = standing + activity
            self._due = time.monotonic() + (_REDRAW_S if self._redraws else _NEXT_LINE_S)

    def _describe(self, waiting: list[Job], total: int) -> tuple[str, float, str]:
        started = set(state.names("running"))
        running = [job for job in waiting if job.id in started]
        job = (running or waiting)[0]
        beat = job.heartbeat()
        activity = beat.get("activity") or ""
        if total == 1:
            now, spent = record.load(job.id).progress(), words.tokens(beat.get("usage"))
            activity = words.joined(spent and f"{spent} tokens", activity)
            return f"{words.short(job.id)} {now['status']}", now["elapsed_s"], activity
        queued = len(waiting) - len(running)
        counts = (
            f"{total - len(waiting)}/{total} ended",
            running and f"{len(running)} running",
            queued and f"{queued} queued",
        )
        activity = activity and f"{job.task.get('name') or words.short(job.id)}: {activity}"
        return words.joined(*counts), time.monotonic() - self._began, activity

    def clear(self) -> None:
        if self._drawn:
            self._drawn, self._due = False, 0
            with suppress(OSError):
                os.write(2, _ERASE.encode())


def _in_foreground() -> bool:
    """A command started with & would draw over the prompt."""
    try:
        return os.tcgetpgrp(2) == os.getpgrp()
    except OSError:
        return False
