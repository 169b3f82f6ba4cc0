"""The one way a foreign process runs: executor, setup, acceptance and validation alike."""

from __future__ import annotations

import os
import selectors
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, NamedTuple

from wb import descendants
from wb.errors import WbError

_DEFAULT_LOG_CAP = 64 << 20
_TAIL_BYTES = 4000
_PULSE_S = 1.0


class Outcome(NamedTuple):
    ending: str  # exited, timeout, idle, cancelled or log_cap
    exit_code: int
    tail: str  # the end of stderr, or of all output where there is one log


class Watcher:
    """What a caller may do while its process runs. This one does nothing."""

    fd: int | None = None  # readable when `pulse` should be called at once

    def started(self, pid: int) -> None:
        """The process is running, as the leader of a new session."""

    def output(self, chunk: bytes) -> None:
        """A piece of the executor's stdout."""

    def pulse(self) -> bool:
        """Called about once a second; True cancels the process."""
        return False


def log_cap() -> int:
    text = os.environ.get("WB_EXEC_LOG_CAP") or str(_DEFAULT_LOG_CAP)
    if not (text.isascii() and text.isdigit() and int(text[:19]) > 0):
        raise WbError("USAGE", f"WB_EXEC_LOG_CAP must be a number of bytes, not {text!r}", "unset it, or set 67108864")
    return int(text[:19])


class _Logs:
    """Output on its way to files that together never pass the cap."""

    def __init__(self, stack: ExitStack, paths: list[str], watcher: Watcher) -> None:
        self._files = [stack.enter_context(open(path, "ab")) for path in paths]  # noqa: SIM115
        self._room = log_cap() - sum(file.tell() for file in self._files)
        self._watcher = watcher
        self.overflowed = False
        self.tail = b""

    def copy(self, pipe: IO[bytes], index: int) -> bool:
        """Move one chunk to log number `index`; False at the end of the pipe."""
        chunk = os.read(pipe.fileno(), 1 << 16)
        kept = chunk[: max(self._room, 0)]
        self._room -= len(kept)
        self.overflowed |= len(kept) < len(chunk)
        self._files[index].write(kept)
        self._files[index].flush()
        if index == len(self._files) - 1:
            self.tail = (self.tail + kept)[-_TAIL_BYTES:]
        else:
            self._watcher.output(kept)
        return bool(chunk)


@contextmanager
def _child_exits() -> Iterator[int]:
    """A descriptor that becomes readable on SIGCHLD, or on any other signal that has a handler."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    handler = signal.signal(signal.SIGCHLD, lambda *_: None)
    earlier = signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    try:
        yield reader
    finally:
        signal.set_wakeup_fd(earlier)
        signal.signal(signal.SIGCHLD, handler)
        os.close(reader)
        os.close(writer)


def run(
    argv: list[str],
    *,
    cwd: str,
    env: dict[str, str],
    logs: list[str],
    timeout: float,
    watcher: Watcher,
    idle_timeout: float | None = None,
    stdin: str = os.devnull,
) -> Outcome:
    """Run a command to its end, and then stop all that it started.

    `logs` names one file for all output, or one each for stdout and stderr. The caller must have no other child.
    """
    with ExitStack() as stack:
        adopted = stack.enter_context(descendants.adopting())
        exits = stack.enter_context(_child_exits())
        output = _Logs(stack, logs, watcher)
        child = subprocess.Popen(
            argv,
            cwd=cwd,
            env={**env, "PWD": cwd},
            stdin=stack.enter_context(open(stdin, "rb")),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if len(logs) > 1 else subprocess.STDOUT,
            start_new_session=True,
        )
        pipes = [stack.enter_context(pipe) for pipe in (child.stdout, child.stderr) if pipe]
        try:
            watcher.started(child.pid)
            ending = _attend(child, pipes, exits, output, watcher, timeout, idle_timeout or timeout)
        finally:
            stopped = child.poll() is None
            if stopped or not adopted or descendants.any_children():
                descendants.stop(env[descendants.MARK], child.pid, adopted)
            child.wait()
            descendants.any_children()
        for index, pipe in enumerate(pipes):
            os.set_blocking(pipe.fileno(), False)
            with suppress(BlockingIOError):
                while not output.overflowed and output.copy(pipe, index):
                    pass
    ending = "log_cap" if output.overflowed and ending == "exited" else ending
    exit_code = child.returncode or -signal.SIGTERM * stopped  # stopping it may have collected its status
    return Outcome(ending, exit_code, output.tail.decode(errors="replace"))


def _attend(
    child: subprocess.Popen[bytes],
    pipes: list[IO[bytes]],
    exits: int,
    output: _Logs,
    watcher: Watcher,
    timeout: float,
    idle_timeout: float,
) -> str:
    """Copy output until there is a reason to stop, and name the reason."""
    with selectors.DefaultSelector() as selector:
        for index, pipe in enumerate(pipes):
            selector.register(pipe, selectors.EVENT_READ, index)
        for fd in (exits, watcher.fd):
            if fd is not None:
                selector.register(fd, selectors.EVENT_READ)
        heard = next_pulse = time.monotonic()
        end = heard + timeout
        while child.poll() is None:
            now = time.monotonic()
            if now >= next_pulse:
                if watcher.pulse():
                    return "cancelled"
                next_pulse = now + _PULSE_S
            if output.overflowed:
                return "log_cap"
            if now >= min(end, heard + idle_timeout):
                return "timeout" if now >= end else "idle"
            for key, _ in selector.select(min(end, heard + idle_timeout, next_pulse) - now):
                if key.data is None:
                    next_pulse = now
                    if key.fd == exits:
                        os.read(exits, 4096)
                elif output.copy(pipes[key.data], key.data):
                    heard = time.monotonic()
                else:
                    selector.unregister(key.fileobj)
    return "exited"
