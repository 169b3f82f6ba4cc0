"""A terminal for a command to run on: all that was sent to it, and what a person would see."""

import contextlib
import fcntl
import os
import re
import struct
import subprocess
import sys
import termios
import threading

from harness.processes import PATIENCE, eventually

HEIGHT = 40
SEQUENCE = re.compile(r"(\x1b\[[0-9;?]*[A-Za-z]|[\r\n])")
# Becomes the leader of a session with stdin as its terminal, so that Ctrl-C is a signal.
_LOGIN = """
import fcntl, os, signal, sys, termios
os.setsid()
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
for number in (signal.SIGINT, signal.SIGPIPE):
    signal.signal(number, signal.SIG_DFL)
os.execvp("bash", ["bash", "-c", sys.argv[1]])
"""


class Terminal:
    def __init__(self, world, line, columns):
        self.line, self.columns, self._bytes = line, columns, b""
        self._ours, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", HEIGHT, columns, 0, 0))
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        argv, env = [sys.executable, "-IS", "-c", _LOGIN, line], {"TERM": "xterm", **world.env}
        self._process = subprocess.Popen(argv, cwd=world.repo, env=env, **streams)
        os.close(theirs)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with contextlib.suppress(OSError):
            while chunk := os.read(self._ours, 1 << 16):
                self._bytes += chunk

    def type(self, keys):
        os.write(self._ours, keys.encode())

    def wait_for(self, condition, what):
        def met():
            over = not self._reader.is_alive()
            found = condition()
            assert found or not over, f"never saw {what}\n{self}"
            return found

        return eventually(met, what)

    def wait(self):
        self.code = self._process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        os.close(self._ours)
        assert "Traceback (most recent call last)" not in self.sent, self
        return self

    @property
    def sent(self):
        return self._bytes.decode(errors="replace")

    @property
    def lines(self):
        """The scrollback and the screen, with no line folded. It knows the few sequences that wb may send."""
        rows, row, column = [""], 0, 0
        for piece in SEQUENCE.split(self.sent):
            if piece == "\n":
                row += 1
                rows += [""] * (row == len(rows))
            elif piece == "\r":
                column = 0
            elif piece == "\x1b[H":
                row, column = max(len(rows) - HEIGHT, 0), 0
            elif piece in ("\x1b[K", "\x1b[J"):
                rows[row] = rows[row][:column]
                rows[row + 1 :] = [line * (piece == "\x1b[K") for line in rows[row + 1 :]]
            elif not SEQUENCE.fullmatch(piece):
                rows[row] = rows[row][:column].ljust(column) + piece + rows[row][column + len(piece) :]
                column += len(piece)
        return [line.rstrip() for line in rows if line.strip()]

    def __repr__(self):
        return "\n".join([f"$ {self.line}", *self.lines[-80:]])
