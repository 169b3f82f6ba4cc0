"""Recognise the sandbox of DSH's bash tool, in which no background job can live."""

from __future__ import annotations

import os

from wb.errors import WbError

# DSH gives each sandboxed bash call its own PID namespace, and the kernel kills all of it when the call returns.
_PER_CALL_FLAGS = {b"--unshare-pid", b"--die-with-parent"}


def refuse_if_doomed() -> None:
    """Raise SANDBOXED where a detached supervisor would be killed as soon as its caller returns."""
    session = os.environ.get("DSH_SESSION_ID")
    if session and _namespace_ends_with_call(session):
        raise WbError(
            "SANDBOXED",
            "DSH's bash sandbox kills background processes when the call returns and hides API keys, "
            "so no job was started",
            "call the wb_dispatch tool, then wb_collect; without those tools, repeat this command with "
            "sandbox_permissions danger-full-access, or start DSH with DSH_PERMISSION_MODE=danger-full-access",
        )


def _namespace_ends_with_call(session: str) -> bool:
    program, *arguments = _of_init("cmdline") or [b""]
    if os.path.basename(program) != b"bwrap" or not _PER_CALL_FLAGS.issubset(arguments):
        return False
    # A bubblewrap around the whole of DSH is older than the session, so its environment cannot name it.
    environment = _of_init("environ")
    return environment is None or b"DSH_SESSION_ID=" + os.fsencode(session) in environment


def _of_init(name: str) -> list[bytes] | None:
    """The NUL-separated fields of /proc/1/NAME, or None where they cannot be read."""
    try:
        with open(f"/proc/1/{name}", "rb") as file:
            return file.read().split(b"\0")
    except OSError:
        return None
