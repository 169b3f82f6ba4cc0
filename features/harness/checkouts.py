"""Everything about a checkout that can be compared with another, or with itself later."""

import os
import re
import shutil
import stat
import subprocess

import pytest

from harness.processes import eventually


def contents(top):
    """Every file, link and folder, nested repositories included: its mode, and its bytes or its target."""
    found = {}
    for folder, folders, names in os.walk(top):
        if folder == str(top):
            folders[:], names[:] = ([name for name in part if name != ".git"] for part in (folders, names))
        for path in (os.path.join(folder, name) for name in folders + names):
            mode, held = os.lstat(path).st_mode, None
            if stat.S_ISLNK(mode):
                held = os.readlink(path)
            elif stat.S_ISREG(mode):
                with open(path, "rb") as stream:
                    held = stream.read()
            found[os.path.relpath(path, top)] = stat.filemode(mode), held
    return found


def ask(world, top, line):
    """What git commands print in a checkout. They refresh no index."""
    env = world.env | {"GIT_OPTIONAL_LOCKS": "0"}
    return subprocess.run(["sh", "-ec", line], cwd=top, env=env, capture_output=True, check=True).stdout.splitlines()


def staging(world, top):
    """The index and the status. The placeholder that `git add -N` leaves has a mode that git never uses."""
    rows = ask(world, top, "git ls-files -sv; git status --porcelain=v2 -uall --no-renames")
    is_placeholder = re.compile(rb"^(. |1 .D N).* e69de29bb2d1d").match
    return [re.sub(rb" 1[02]0\d{3}\b", b"", row) if is_placeholder(row) else row for row in rows]


def whole(world, top):
    """The files, the staging, the commit and the branch."""
    position = ask(world, top, "git rev-parse HEAD; git branch --show-current")
    return contents(top), staging(world, top), position


def settle(world):
    """Wait for the work that a command left to the background."""
    eventually(lambda: not world.processes(), "the background work to end")


def need_room(world):
    if shutil.disk_usage(world.root).free < 3 << 30:
        pytest.skip("wb keeps no spares on a disk as full as this")
