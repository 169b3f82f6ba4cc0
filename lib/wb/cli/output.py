"""Printing records, turning failures into error records, and keeping the exit code."""

from __future__ import annotations

import json
import os
import sys

from wb import errors, state
from wb.errors import WbError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_REQUIRED = ("fastjsonschema", "jsonschema", "psutil", "yaml")


class Output:
    def __init__(self, argv: list[str]) -> None:
        self.command = ""  # such as "collect" or "worktree handoff"
        self.exit_code = 0
        self.for_people = os.isatty(1) and "--json" not in argv

    def text(self, text: str) -> None:
        """A name that is not UTF-8 comes out as JSON's escapes for the surrogates that stand for its bytes."""
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
        sys.stdout.buffer.flush()

    def record(self, record: dict[str, Any], exit_code: int = 0) -> None:
        self.exit_code = self.exit_code or exit_code
        self.text(json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n")

    def error(self, record: dict[str, Any]) -> None:
        self.record(record, errors.exit_code(record["error"]))

    def result(self, record: dict[str, Any]) -> None:
        code = errors.NEEDS_PERSON if record["status"] == "done" else errors.FAILED
        self.record(record, 0 if record["ok"] else code)

    def close(self) -> None:
        """Finish what is shown to a person."""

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
