"""Starting commands, holding them at gates, and finding what they left running."""

import contextlib
import os
import signal
import time

import psutil
import sh

from harness import records

PATIENCE = int(os.environ.get("SPEC_PATIENCE", 120))  # seconds before a hang is called one
MARK = "SPEC_WORLD"


def eventually(condition, what):
    """Wait for something that another process brings about, and return it."""
    deadline, pause = time.monotonic() + PATIENCE, 0.005
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(pause)
        pause = min(pause * 1.5, 0.2)
    return value


class Run:
    """A bash command line in a session of its own. After `wait`: code, stdout, stderr and records."""

    def __init__(self, line, cwd, env):
        self.line = line
        with open(os.devnull) as nothing:
            self._command = sh.Command("bash")(
                *("-c", line),
                _cwd=cwd,
                _env=env,
                _in=nothing,
                _tty_out=False,
                _new_session=True,
                _timeout=PATIENCE,
                _bg=True,
                _bg_exc=False,
                _ok_code=range(-signal.NSIG, 256),
                _return_cmd=True,
            )
        self.pid = self._command.pid

    def signal(self, number):
        """Signal the whole pipeline, as a terminal would."""
        os.killpg(self.pid, number)

    def wait(self):
        self._command.wait()
        self.code = self._command.exit_code
        self.stdout = self._command.stdout.decode(errors="surrogateescape")
        self.stderr = self._command.stderr.decode(errors="replace")
        assert "Traceback (most recent call last)" not in self.stderr, self
        self.records = records.parse(self.stdout)
        return self

    @property
    def record(self):
        assert len(self.records) == 1, f"expected one record\n{self}"
        return self.records[0]

    def __repr__(self):
        return f"$ {self.line}\n{self.stdout[-6000:]}{self.stderr[-3000:]}[exit {self.code}]"


class Gates:
    """The test's side of `gate NAME`, which blocks on a named pipe."""

    def __init__(self, folder):
        self.folder = folder
        self._open = []

    def arrivals(self, name="work"):
        reached = self.folder / f"{name}.reached"
        return len(reached.read_text().split()) if reached.exists() else 0

    def wait(self, name="work", count=1):
        eventually(lambda: self.arrivals(name) >= count, f"{count} to reach the gate {name}")

    def open(self, name="work", count=4096):
        """Let this many through, now or when they come."""
        with contextlib.suppress(FileExistsError):
            os.mkfifo(self.folder / name)
        self._open.append(os.open(self.folder / name, os.O_RDWR))
        os.write(self._open[-1], b"\n" * count)

    def close(self):
        while self._open:
            os.close(self._open.pop())


def started_in(root):
    """The live processes of one world: those with its mark or, having cleared their environment, its folder."""
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError):
            ours = process.environ().get(MARK) == str(root) or f"{process.cwd()}/".startswith(f"{root}/")
            if ours and process.pid != os.getpid() and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


def end_all(root):
    """Kill a world's processes, again if one forked meanwhile. Returns whether there were none."""
    left = started_in(root)
    for process in left:
        with contextlib.suppress(psutil.Error):
            process.kill()
    return not left
