"""Running commands in a checkout: their environment, ports, temporary folder and confinement."""

from __future__ import annotations

import itertools
import os
from contextlib import suppress

from wb import descendants, files, flock, process, state
from wb.git.run import Git, clean_environment
from wb.worktrees import confinement, environment
from wb.worktrees.record import Check

_FIRST_PORT = 20000
_PORTS_EACH = 10


def temporary_folder(id: str) -> str:
    """Outside the state folder, whose path may be too long for a socket."""
    chosen = os.environ.get("TMPDIR", "")
    return os.path.join(os.path.realpath(chosen if os.access(chosen, os.W_OK) else "/tmp"), f"wb-{id}")


def _take_ports() -> tuple[int, flock.Lock]:
    for block in itertools.count():
        with suppress(BlockingIOError):
            return _FIRST_PORT + block * _PORTS_EACH, flock.mutex(f"ports-{block}", wait=False)
    raise AssertionError


class Runner:
    """Holds a block of ports and a temporary folder until it is closed. `source` is None for a job in place."""

    def __init__(
        self,
        id: str,
        git: Git,
        source: Git | None,
        subdir: str,
        sandbox: str,
        timeout: float,
        watcher: process.Watcher | None = None,
    ) -> None:
        self.git, self.source, self.timeout = git, source, timeout
        self.cwd = os.path.normpath(os.path.join(git.root, subdir))
        self.confined = confinement.wanted(sandbox)
        self.watcher = watcher or process.Watcher()
        self.cancelled = False
        self._id = id
        self._temporary = temporary_folder(id)
        self._notes = os.path.join(self._temporary, ".wrong-code")
        self._replaced: dict[str, str] = {}
        self._port, self._ports = _take_ports()
        files.remove(self._temporary)
        os.mkdir(self._temporary, 0o700)

    def __enter__(self) -> Runner:
        return self

    def __exit__(self, *_: object) -> None:
        files.remove(self._temporary)
        self._ports.close()

    def run(
        self,
        argv: list[str],
        logs: list[str],
        cwd: str | None = None,
        env: dict[str, str] | None = None,
        writable: str | None = None,
        stdin: str = os.devnull,
        idle_timeout: float | None = None,
    ) -> process.Outcome:
        whole = {**clean_environment(), **(env or {}), "TMPDIR": self._temporary, "WB_PORT": str(self._port)}
        whole.update(descendants.marks(self._id))
        if self.source:
            whole = environment.redirected(whole, self.source.root, self.git.root, self._notes)
        if self.confined:
            open_to_it = [self._temporary, writable or self._temporary]
            argv = confinement.prefix(self.git, self.source, open_to_it, self._replaced) + argv
        for folder in (self._temporary, cwd or self.cwd):
            os.makedirs(folder, exist_ok=True)
        outcome = process.run(
            argv,
            cwd=cwd or self.cwd,
            env=whole,
            logs=logs,
            timeout=self.timeout,
            idle_timeout=idle_timeout,
            stdin=stdin,
            watcher=self.watcher,
        )
        self.cancelled |= outcome.ending == "cancelled"
        return outcome

    def check(self, command: str, log: str, cwd: str | None = None) -> Check:
        """Run one shell command, and say how it went."""
        outcome = self.run(["/bin/sh", "-c", command], [log], cwd)
        cut_short = {
            "timeout": f"\nwb: stopped after the timeout of {self.timeout:g} s",
            "log_cap": f"\nwb: stopped at the log cap of {process.log_cap()} bytes (WB_EXEC_LOG_CAP)",
            "cancelled": "\nwb: cancelled",
        }.get(outcome.ending, "")
        status = "fail" if outcome.exit_code or cut_short else "pass"
        return Check(cmd=command, status=status, exit_code=outcome.exit_code, tail=outcome.tail[-2000:] + cut_short)

    def checks(self, commands: list[tuple[str, str]], log: str) -> tuple[list[Check], str | None]:
        """Run each command in its folder. Also returns why a pass would not speak for this checkout's code."""
        state.remove(self._notes)
        source = self.source.root if self.source else None
        installs = environment.editable_installs(source, [command for command, _ in commands]) if source else []
        with files.scratch() as folder:
            if source and self.confined:  # a command may drop PYTHONPATH, but not the install's own file
                self._replaced = {file: f"{folder}/{number}.pth" for number, file in enumerate(installs)}
                for file, stand_in in self._replaced.items():
                    state.write_text(stand_in, environment.with_redirect(file, source, self.git.root, self._notes))
            done = [self.check(command, log, cwd) for command, cwd in commands if not self.cancelled]
            self._replaced = {}
        unmoved = [] if self.confined else installs
        return done, source and environment.wrong_code(commands, source, self.git.root, self._notes, unmoved)
