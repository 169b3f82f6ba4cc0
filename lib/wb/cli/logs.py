"""wb-logs."""

from __future__ import annotations

import os
from collections.abc import Iterator

from wb import executors
from wb.bell import Bell
from wb.cli import piped
from wb.cli.command import Arguments, Command, job_ids, switch
from wb.cli.output import Output
from wb.config import Config
from wb.executors.reader import one_line
from wb.jobs import control, record
from wb.jobs.monitor import Lines
from wb.jobs.record import Job

_STREAMS = {"setup": "setup.log", "stdout": "stdout.jsonl", "stderr": "stderr.log", "acceptance": "acceptance.log"}
_FOLLOW_S = 0.2  # a file gives no portable sign that it has grown


class _Tail:
    """The lines of a log that have not been read yet. A retry moves the log aside and starts another."""

    def __init__(self, file: str) -> None:
        self._file, self._lines = file, Lines()
        self._fd: int | None = None

    def read(self, last: bool) -> Iterator[str]:
        while True:
            while self._fd is not None and (chunk := os.read(self._fd, 1 << 16)):
                yield from (line.decode(errors="replace") for line in self._lines.feed(chunk) if line)
            try:
                if self._fd is not None and os.path.samestat(os.fstat(self._fd), os.stat(self._file)):
                    break
                earlier, self._fd = self._fd, os.open(self._file, os.O_RDONLY)
            except FileNotFoundError:
                break
            if earlier is not None:
                os.close(earlier)
        if last:
            yield from (line.decode(errors="replace") for line in self._lines.feed(b"\n") if line)
            if self._fd is not None:
                os.close(self._fd)


def _show(job: Job, follow: bool, out: Output) -> None:
    reader = executors.replay(job.executor, Config(None)["executors"])
    tails = {stream: _Tail(job.file(name)) for stream, name in _STREAMS.items()}

    def show_news(last: bool) -> None:
        for stream, tail in tails.items():
            for line in tail.read(last):
                text = reader.feed(line) if stream == "stdout" else one_line(line)
                out.record({"job_id": job.id, "stream": stream, "line": line, "text": text})

    if follow:
        with Bell() as bell:
            while control.settle(job):
                show_news(last=False)
                bell.wait(timeout=_FOLLOW_S)
    show_news(last=True)


def run(arguments: Arguments, out: Output) -> None:
    for id, _ in piped.subjects(arguments, out):
        with out.reporting():
            _show(record.load(id), arguments.follow, out)


_FOLLOW = switch("--follow", "go on until the job ends")
COMMANDS = {"": Command("show what a job's latest turn printed", "wb-logs --follow 3f9c1a7b", run, job_ids, _FOLLOW)}
