"""Ask a CLI for its version."""

from __future__ import annotations

import os
import re
import tempfile

import sh

from wb.executors.reader import one_line


def ask_version(cli: list[str], seconds: float) -> tuple[str | None, str | None]:
    """The version, or else why there is none. The CLI runs in an empty folder, so that it leaves nothing behind."""
    shown = f"`{os.path.basename(cli[0])} --version`"
    with tempfile.TemporaryDirectory(prefix="wb-probe-") as folder, tempfile.TemporaryFile() as output:
        try:
            sh.Command(cli[0])(
                *cli[1:],
                "--version",
                _cwd=folder,
                _env={"DSH_HOME": folder, **os.environ},
                _out=output,
                _err_to_out=True,
                _tty_out=False,
                _timeout=seconds,
            )
            error = None
        except sh.TimeoutException:
            error = f"{shown} gave no answer in {seconds:g} s"
        except sh.ErrorReturnCode as failure:
            error = f"{shown} exited with {failure.exit_code}"
        except (sh.CommandNotFound, sh.ForkException, OSError):
            error = f"{shown} could not be started: check the program and its interpreter"
        output.seek(0)
        said = output.read(4096).decode(errors="replace")
    if error:
        return None, one_line(f"{error}: {said}" if said.strip() else error, 400)
    lines = [one_line(line, 200) for line in said.splitlines() if line.strip()]
    numbered = [line for line in lines if re.search(r"\d\.\d", line)]
    return next(iter(numbered or lines), None), None
