"""What a supervisor does while a process runs: read its events, beat, and listen for a cancel."""

from __future__ import annotations

import os
import time

from wb import process, state
from wb.bell import Bell
from wb.executors import Reader
from wb.jobs.record import Job

_LONGEST_LINE = 4 << 20
_BEAT_S = 10
_ACTIVITY_BYTES = 240  # wb-status stays under 400


class Lines:
    """Cuts a stream into lines, in bounded memory: a line past the limit is dropped."""

    def __init__(self) -> None:
        self._partial = bytearray()
        self._dropping = False

    def feed(self, chunk: bytes) -> list[bytes]:
        *lines, rest = chunk.split(b"\n")
        if lines:
            lines[0] = b"" if self._dropping else bytes(self._partial) + lines[0]
            self._partial, self._dropping = bytearray(), False
        self._partial += rest
        if len(self._partial) > _LONGEST_LINE:
            self._partial, self._dropping = bytearray(), True
        return lines


class Monitor(process.Watcher):
    def __init__(self, job: Job, bell: Bell) -> None:
        self.fd = bell.fd
        self.activity = ""
        self._job, self._bell = job, bell
        self._reader: Reader | None = None
        self._lines = Lines()
        self._last_line_only = False
        self._leader: tuple[int, float] | None = None
        self._written: tuple[object, float] = (None, 0.0)

    def follow(self, reader: Reader, last_line_only: bool) -> None:
        self._reader, self._lines, self._last_line_only = reader, Lines(), last_line_only

    def started(self, pid: int) -> None:
        self._leader = (pid, time.time())

    def output(self, chunk: bytes) -> None:
        lines = self._lines.feed(chunk)
        for line in lines[-1:] if self._last_line_only else lines:
            if self._reader and line:
                self.activity = self._reader.feed(line.decode(errors="replace")) or self.activity

    def pulse(self) -> bool:
        self._bell.silence()
        self.beat()
        return self.cancelled()

    def cancelled(self) -> bool:
        return os.path.exists(self._job.file("cancel"))

    def beat(self) -> None:
        plain = self.activity[:_ACTIVITY_BYTES].replace("\\", "/").replace('"', "'")  # escapes would lengthen it
        activity = plain.encode(errors="replace")[:_ACTIVITY_BYTES].decode(errors="ignore")
        news = {"activity": activity, "leader": self._leader, "usage": self._reader and self._reader.usage.copy()}
        if news != self._written[0] or time.time() - self._written[1] > _BEAT_S:
            self._written = news, time.time()
            state.write(self._job.file("heartbeat.json"), {**news, "time": time.time()})
