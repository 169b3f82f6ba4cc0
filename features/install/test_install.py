"""Binds this folder's features, in a world that belongs to a user who is not root and has no wb on PATH."""

import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from pytest_bdd import scenarios, step
from pytest_bdd.parsers import re

import steps
from harness import toolbox
from harness.world import World
from steps.manual import script_of

KIT = Path(os.environ["WB_SPEC_KIT"])
NOBODY = 65534

globals().update(steps.definitions())
scenarios("install")


@pytest.fixture
def world():
    with tempfile.TemporaryDirectory() as root:
        tools = toolbox.build(Path(tempfile.mkdtemp(dir=root)))
        for name in ("python", "python3"):
            (tools / name).unlink()
            (tools / name).symlink_to((KIT / "installers/bin/python").resolve())
        with World(root, tools) as made:
            for name in ("pipx", "uv"):
                (made.bin / name).symlink_to(KIT / "installers/bin" / name)
            del made.env["WB_EXEC_HOME"], made.env["PROJECT"]
            made.env["PATH"] = f"{made.home}/.local/bin:{made.bin}:{tools}"
            made.env.update(KIT=str(KIT), PIP_NO_INDEX="1", PIP_FIND_LINKS=str(KIT / "wheels"))
            made.write("$HOME/.config/uv/uv.toml", f'no-index = true\nfind-links = ["{KIT}/wheels"]\n')
            shutil.copytree(KIT / "source", made.scratch / "wb")
            for command in ("init -q", "add -A", "commit -qm Release"):
                made.git(*command.split(), cwd=made.scratch / "wb")
            yield made


@step(re(r'a user who is not root follows "(?P<title>.+)" in the README, in a clone'))
def _(world, title):
    as_anyone(
        world, f'git clone -q $SCRATCH/wb "$HOME/my wb"; cd "$HOME/my wb"; {script_of(world, "README.md", title)}'
    )


@step(re(r"a user who is not root runs(?: `(?P<line>.+)`|:)"))
def as_anyone(world, line, docstring=None):
    command = "bash -ec " + shlex.quote(f'[ "$(id -u)" != 0 ]\n{line or docstring}')
    if os.geteuid() == 0:
        subprocess.run(["chown", "-hR", f"{NOBODY}:{NOBODY}", world.root], check=True)
        command = f"{toolbox.find('setpriv')} --reuid={NOBODY} --regid={NOBODY} --clear-groups {command}"
    world.run(command)
