"""Steps that check a job's result against git and the disk."""

import shutil
import subprocess

from pytest_bdd import given, then
from pytest_bdd.parsers import re

IMPORT_HOOK = """\
import importlib.machinery, sys

MAPPING = {{"calc": "{folder}/calc"}}


class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name in MAPPING:
            return importlib.machinery.PathFinder.find_spec(name, [MAPPING[name].rpartition("/")[0]])


def install():
    sys.meta_path.append(Finder)
"""


@then("the patch turns the checkout into the worktree")
def _(world):
    copy = world.scratch / "applied"
    shutil.copytree(world.repo, copy, symlinks=True, ignore=shutil.ignore_patterns(".git"))
    world.git("apply", world.env["PATCH"], cwd=copy)
    assert world.files(copy) == world.files(world.path("$WORKTREE"))


@then(re(r'no git object holds "(?P<text>[^"]+)"'))
def _(world, text):
    command = ["git", "cat-file", "--batch-all-objects", "--batch"]
    objects = subprocess.run(command, cwd=world.repo, env=world.env, capture_output=True, check=True).stdout
    assert text.encode() not in objects


@then(re(r"fewer than (?P<count>\d+) processes are running"))
def _(world, count):
    assert len(world.processes()) < int(count)


@given(re(r"the source checkout's \"(?P<folder>.+)\" is installed in \"(?P<venv>.+)\" by (?P<means>.+)"))
def _(world, folder, venv, means):
    """The two forms that an editable install takes, written as setuptools writes them."""
    (packages,) = world.path(venv).glob("lib/*/site-packages")
    line = str(world.path(folder))
    if means == "an import hook":
        (packages / "__editable___calc_finder.py").write_text(IMPORT_HOOK.format(folder=line))
        line = "import __editable___calc_finder; __editable___calc_finder.install()"
    (packages / "__editable__.calc.pth").write_text(f"{line}\n")
