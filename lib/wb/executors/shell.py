"""The task's own `command`, run by /bin/sh. It needs no model and gives no report."""

from __future__ import annotations

from wb.errors import WbError
from wb.executors.protocol import Call, Settings, Turn, fits_in_argument
from wb.executors.reader import Reader, one_line

PROGRAMS = ("/bin/sh",)
INSTALL = "install a POSIX shell as /bin/sh"


def call(settings: Settings, turn: Turn) -> Call:
    if not turn.command:
        raise WbError("INVALID_TASK", "the shell executor needs a command", "add `command` to the task")
    script = ["-c", turn.command] if fits_in_argument(turn.command) else [turn.write("command.sh", turn.command)]
    return Call([*settings.cli, *settings.args, *script], False, {})


class Events(Reader):
    expects_end = False

    def feed(self, line: str) -> str | None:
        return one_line(line) or None
