"""Printing records, turning failures into error records, and keeping the exit code."""

from __future__ import annotations

import json
import os
import sys

from wb import errors, state
from wb.errors import WbError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from wb.jobs.record import Job
    from wb.terminal.progress import Progress
    from wb.terminal.screen import Screen

_REQUIRED = ("fastjsonschema", "jsonschema", "psutil", "yaml")
_WHEN_EMPTY = {"logs": "The job has printed nothing.\n", "worktree list": "No worktrees.\n"}


class Output:
    def __init__(self, argv: list[str]) -> None:
        self.command = ""  # such as "collect" or "worktree handoff"
        self.exit_code = 0
        self._json = "--json" in argv
        self._on_terminal = os.isatty(1)
        self.for_people = self._on_terminal and not self._json
        self._screen: Screen | None = None
        self._progress: Progress | None = None
        self._silent = True

    def text(self, text: str) -> None:
        """A name that is not UTF-8 comes out as JSON's escapes for the surrogates that stand for its bytes."""
        self._silent = False
        if self._progress:
            self._progress.clear()
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
        sys.stdout.buffer.flush()

    def record(self, record: dict[str, Any], exit_code: int = 0) -> None:
        self.exit_code = self.exit_code or exit_code
        if screen := self._people():
            screen.show(record)
            return
        line = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
        if self._on_terminal and not line.isprintable():  # JSON lets C1 controls and bidi marks through
            line = "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in line)
        self.text(line + "\n")

    def update(self, record: dict[str, Any], changed: bool) -> None:
        """A record that takes the place of the one before. A person's view also ages, and follows the window."""
        if screen := self._people():
            screen.redraw(record, changed)
        elif changed:
            self.record(record)
        else:
            import select

            reader = select.poll()  # with nothing to write, a closed pipe would go unnoticed
            reader.register(1, 0)
            if any(events & (select.POLLERR | select.POLLHUP) for _, events in reader.poll(0)):
                raise BrokenPipeError

    def _people(self) -> Screen | None:
        if self.for_people and not self._screen:
            try:
                from wb.terminal.screen import Screen
            except ModuleNotFoundError:  # before `make setup`; JSON can still say so
                self.for_people = False
            else:
                self._screen = Screen(self.command, self.text)
        return self._screen

    def progress(self, total: int) -> Callable[[list[Job]], None] | None:
        """The `tick` for a wait on this many jobs, if a person is there to see it."""
        if self._json or not os.isatty(2):
            return None
        from wb.terminal.progress import Progress

        self._progress = Progress(total, alone=self._on_terminal)
        return self._progress.show

    def error(self, record: dict[str, Any]) -> None:
        self.record(record, errors.exit_code(record["error"]))

    def result(self, record: dict[str, Any]) -> None:
        code = errors.NEEDS_PERSON if record["status"] == "done" else errors.FAILED
        self.record(record, 0 if record["ok"] else code)

    def close(self) -> None:
        """Finish what is shown to a person."""
        if self._progress:
            self._progress.clear()
        if self._screen:
            self._screen.close()
        if self.for_people and self._silent and not self.exit_code:
            self.text(_WHEN_EMPTY.get(self.command, ""))

    def reporting(self) -> _Reporting:
        """A block whose failure becomes an error record."""
        return _Reporting(self)


class _Reporting:
    def __init__(self, out: Output) -> None:
        self._out = out

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if not isinstance(error, Exception) or isinstance(error, BrokenPipeError):
            return False
        self._out.error(explain(error).record())
        return True


def explain(error: Exception) -> WbError:
    if isinstance(error, WbError):
        return error
    if isinstance(error, ModuleNotFoundError):
        return _missing(str(error.name))
    if isinstance(error, OSError):
        if str(error.filename).startswith(state.home()) and not isinstance(error, FileNotFoundError):
            return state.unwritable(error)
        return WbError("IO_ERROR", str(error), "mend that, then run wb-worktree recover and try again")
    if os.environ.get("WB_DEBUG"):
        import traceback

        traceback.print_exception(error)
    hint = "this is a fault in wb: run wb-worktree recover, and report the output of the command with WB_DEBUG=1"
    return WbError("INTERNAL_ERROR", f"{type(error).__name__}: {error}", hint)


def _missing(name: str) -> WbError:
    import shlex

    script = state.resource("lib", "setup.sh")
    command = f"sh {shlex.quote(script)}" if os.path.exists(script) else f"{sys.executable} -m pip install {name}"
    return WbError("MISSING_DEPENDENCY", f"the Python package {name} is not installed", command)


def require_dependencies() -> None:
    """A supervisor imports these late, when it could no longer tell anyone."""
    from importlib.util import find_spec

    for name in _REQUIRED:
        if not find_spec(name):
            raise _missing(name)
