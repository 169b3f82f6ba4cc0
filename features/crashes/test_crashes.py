"""Binds this folder's features, and defines the steps that only they use.

A scenario tagged @matrix strikes a command at each of its steps. Without SPEC_CRASH_POINTS, a seeded few of those
scenarios run, at one seeded point each.
"""

import glob
import random
from pathlib import Path

import pytest
from pytest_bdd import given, scenarios, step, then
from pytest_bdd.parsers import re

import steps
from crashes import load, matrix, promises
from crashes.matrix import Matrix

SHARE_SAMPLED = 0.12

globals().update(steps.definitions())
scenarios("crashes")


@pytest.fixture(autouse=True)
def sample(request):
    name = request.node.name
    left_out = not matrix.POINTS and random.Random(matrix.SEED + name).random() > SHARE_SAMPLED
    if left_out and request.node.get_closest_marker("matrix"):
        pytest.skip("not in this seed's sample; make soak runs it")


@pytest.fixture
def prelude():
    return None


@given("a repository with a remote, and uncommitted work")
def _(world):
    """`work FILE…` is for jobs: it writes each file, and notes outside the worktree that it has."""
    world.env.update(GIT_AUTHOR_DATE="2020-01-01T00:00Z", GIT_COMMITTER_DATE="2020-01-01T00:00Z")
    world.script("work", 'for file; do echo work > "$file"; echo "$WB_JOB_ID $file" >> "$SCRATCH/written"; done')
    world.write(world.state / "config.yaml", "sandbox: 'off'\n")
    world.repository()
    world.must(
        """git clone -q --bare --template= . ../remote; git remote add origin "$SCRATCH/../remote"
        echo staged >> README.md; git add README.md; echo unstaged >> README.md; echo untracked > notes.txt"""
    )


@given("a finished job that edited, staged, added, deleted and linked files, and left ignored output")
def _(world):
    command = """echo edited >> src/app.txt; echo staged >> src/auth/login.txt; git add src/auth; rm docs/guide.txt
        mkdir -p new/deep; echo new > new/deep/tool; chmod +x new/deep/tool; ln -s app.txt src/link
        echo out > run.log"""
    assert world.job(command, acceptance=["test -f src/link"]).code == 0, world.last


def kill(world, line, at):
    run, taken = matrix.strike(world, line, at)
    assert any(step.startswith("!") for step in taken), f"it has no step like {at}: {taken}\n{run}"


@step(re(r'`(?P<line>.+)` is killed before "(?P<at>.+)"'))
def _(world, line, at):
    kill(world, line, at)


@given(re(r'that each time, `(?P<line>.+)` was first killed before "(?P<at>.+)"'), target_fixture="prelude")
def _(world, line, at):
    return lambda: kill(world, line, at)


@given(re(r"that each time, the user first ran `(?P<line>.+)`"), target_fixture="prelude")
def _(world, line):
    return lambda: world.probe(line)


@then(re(r'`(?P<line>.+)` can be killed at any step(?:, and an edit to "(?P<edited>.+)" after that survives)?'))
def _(world, line, edited, prelude):
    Matrix(world, line, "kill", edited, prelude).save().run()


@then(re(r"the disk can fill up at any step of `(?P<line>.+)`"))
def _(world, line):
    matrix.on_a_small_disk(world, line)


@then(re(r"the state folder can turn read-only at any step of `(?P<line>.+)`"))
def _(world, line):
    if matrix.AS_ANYONE:
        world.need("unshare")
        if world.probe(matrix.AS_ANYONE + "true").code:
            pytest.skip("root can write anywhere, and no user namespace can be made here")
    Matrix(world, line, "read-only").save().run()


@step("recovering mends it, and recovering again changes nothing")
def _(world):
    world.last = promises.recover(world)
    assert world.last.record["recovered"], world.last
    promises.nothing_is_stuck(world)
    promises.nothing_is_stray(world)


@step(re(r'"(?P<pattern>[^"]+)" is torn'))
def _(world, pattern):
    promises.tools_end(world)
    (file,) = map(Path, glob.glob(world.expand(pattern)))
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


@step("the repository is moved")
def _(world):
    world.repo = world.repo.rename(world.root / "moved")
    world.env["REPO"] = str(world.repo)


@then(
    "clients that mix dispatch, cancel, handoff, archive, restore and gc lose nothing, while a user commits and packs"
)
def _(world):
    load.run(world)
