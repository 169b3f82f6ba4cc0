#!/usr/bin/env python3
"""`wb_exec.py VERB ...` is `wb VERB ...`: the wb that this skill came with, or else the one on PATH."""

import json
import os
import sys


def main() -> None:
    top = os.path.realpath(__file__).rsplit(os.sep, 4)[0]
    launcher = os.path.join(top, "bin", "wb")
    if os.path.exists(os.path.join(top, ".venv")) and os.path.exists(launcher):
        os.execv("/bin/sh", ["sh", launcher, *sys.argv[1:]])
    for folder in (os.path.join(top, "lib"), os.path.dirname(top)):  # a checkout, or a wheel
        if os.path.exists(os.path.join(folder, "wb", "cli", "main.py")):
            sys.path.insert(0, folder)
            from wb.cli.main import wb

            wb()
    try:
        os.execvp("wb", ["wb", *sys.argv[1:]])
    except OSError:
        error = {"error": "CLI_NOT_FOUND", "message": "wb is not on PATH", "hint": "run make install in wb's checkout"}
        print(json.dumps({"ok": False, **error}))
        sys.exit(1)


if __name__ == "__main__":
    main()
