"""The state folder: where things live, and how records are read and written."""

from __future__ import annotations

import json
import os
import time

from wb.errors import WbError

TYPE_CHECKING = False  # importing typing would cost wb-status a fifth of its time
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

FORMAT = 1
ID_LENGTH = 12


def home() -> str:
    return os.path.realpath(os.path.expanduser(os.environ.get("WB_EXEC_HOME") or "~/.wb-exec"))


def path(*parts: str) -> str:
    return os.path.join(home(), *parts)


def folder(*parts: str) -> str:
    """A folder under the state folder, made if need be."""
    wanted = path(*parts)
    if os.path.isdir(wanted):
        return wanted
    try:
        os.makedirs(home(), mode=0o700, exist_ok=True)
        if not os.path.exists(path(".gitignore")):  # the state folder may lie inside a checkout
            write_text(path(".gitignore"), "*\n")
        os.makedirs(wanted, mode=0o700, exist_ok=True)  # the state folder may have been there, and open to all
    except OSError as error:
        raise unwritable(error) from error
    return wanted


def unwritable(error: OSError) -> WbError:
    return WbError(
        "STATE_UNWRITABLE",
        f"cannot write to the state folder {home()}: {error.strerror}",
        "make it writable and free some disk (wb-worktree gc), or set WB_EXEC_HOME to another folder",
    )


def names(*parts: str) -> list[str]:
    """What a state folder holds, without files that are still being written."""
    try:
        return sorted(name for name in os.listdir(path(*parts)) if not name.startswith("."))
    except (FileNotFoundError, NotADirectoryError):
        return []


def resource(*parts: str) -> str:
    """A schema or skill file: inside the package in a wheel, at the top of a checkout."""
    package = os.path.dirname(os.path.abspath(__file__))
    top = package if os.path.isdir(os.path.join(package, "schemas")) else os.path.dirname(os.path.dirname(package))
    return os.path.join(top, *parts)


def new_id() -> str:
    return os.urandom(ID_LENGTH // 2).hex()


def timestamp(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def complete_id(prefix: str, *folders: str) -> str:
    """The one id in these folders that starts with `prefix`."""
    if len(prefix) == ID_LENGTH and prefix.isalnum() and any(os.path.isdir(path(f, prefix)) for f in folders):
        return prefix
    found = sorted({name for f in folders for name in names(f) if prefix and name.startswith(prefix)})
    if len(found) > 1:
        raise WbError("USAGE", f"{prefix!r} matches {len(found)} ids: {', '.join(found[:5])}", "type more of the id")
    if not found:
        raise not_found(prefix)
    return found[0]


def not_found(prefix: str) -> WbError:
    return WbError("NOT_FOUND", f"no job or worktree has the id {prefix!r}", "wb-jobs; wb-worktree list --all")


def write_text(file: str, text: str) -> None:
    """Write a file whole and rename it into place."""
    directory, name = os.path.split(file)
    draft = os.path.join(directory, f".{name}.{new_id()}")
    try:
        with open(draft, "w", encoding="utf-8", errors="surrogateescape") as stream:
            stream.write(text)
        os.replace(draft, file)
    except OSError as error:
        remove(draft)
        raise unwritable(error) from error


def append_line(file: str, line: str) -> None:
    try:
        with open(file, "a", encoding="utf-8") as stream:
            stream.write(line + "\n")
    except OSError as error:
        raise unwritable(error) from error


def read_text(file: str) -> str:
    """The text of a file, or nothing where there is none."""
    try:
        with open(file, encoding="utf-8", errors="surrogateescape") as stream:
            return stream.read()
    except (FileNotFoundError, NotADirectoryError):
        return ""


def remove(file: str) -> None:
    if os.path.lexists(file):
        try:
            os.unlink(file)
        except FileNotFoundError:
            return


def write(file: str, record: Mapping[str, Any]) -> None:
    write_text(file, json.dumps({**record, "format": FORMAT}) + "\n")


def read(file: str, *required: str) -> Any:
    """A record with the required keys; None if there is none, or if it is another program's."""
    try:
        with open(file, "rb") as stream:
            record = json.load(stream)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except ValueError:
        record = None
    if isinstance(record, dict) and "format" not in record:
        return None
    if isinstance(record, dict) and isinstance(record["format"], int) and record["format"] > FORMAT:
        message = f"{file} has format {record['format']}; this wb reads format {FORMAT}"
        raise WbError("STATE_TOO_NEW", message, "upgrade wb; the record was left alone")
    if not isinstance(record, dict) or not all(key in record for key in required):
        raise WbError("STATE_CORRUPT", f"{file} is damaged", "wb-worktree recover")
    return record


def read_if_whole(file: str, *required: str) -> Any:
    """For a record that one can do without: None if it is torn, too."""
    try:
        return read(file, *required)
    except WbError as error:
        if error.code == "STATE_TOO_NEW":
            raise
        return None
