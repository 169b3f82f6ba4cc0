"""Steps that set the scene: repositories, files, tasks, a scripted agent and the environment."""

import os

import pytest
from pytest_bdd import given, step
from pytest_bdd.parsers import re


@given("a repository")
def _(world):
    """With harness.world.FILES committed on main."""
    world.repository()


@given("a repository with:")
def _(world, datatable):
    """Rows of path and content, with no heading; each file ends in a newline."""
    world.repository({name: f"{content}\n" for name, content in datatable})


@given("a folder outside git")
def _(world):
    world.folder()


@step(re(r'the file "(?P<name>[^"]+)":'))
def _(world, name, docstring):
    world.write(name, f"{docstring}\n")


@step(re(r"the task(?: (?P<variable>[A-Z_]+))?:"))
def _(world, variable, docstring):
    """Its path is in $TASK, or in the variable named."""
    world.task(f"{docstring}\n", variable or "TASK")


@step(re(r'the program "(?P<name>[^"]+)":'))
def _(world, name, docstring):
    world.script(name, docstring)


@step(re(r"an agent that runs(?: `(?P<line>.+)`|:)"))
def _(world, line, docstring=None):
    """The `custom` executor, with its prompt on stdin. It can end with `report`."""
    agent = world.script("agent", line or docstring)
    world.env.update(WB_EXECUTOR="custom", WB_CLI=str(agent), WB_CLI_ARGV="[]")


@step(re(r'the variable (?P<name>\w+) is "(?P<value>.*)"'))
def _(world, name, value):
    world.env[name] = world.expand(value)


@given(re(r"(?P<program>[\w-]+) is installed"))
def _(world, program):
    world.need(program)


@given(re(r"(?P<program>[\w-]+) is not installed"))
def _(world, program):
    world.hide(program)


@given("a system that is not Linux")
def _(world):
    world.leave_linux()


@given("permissions bind the user, even root")
def _(world):
    if os.geteuid() == 0:
        anyone = "unshare --map-user=1000 --map-group=1000"
        world.need("unshare")
        if world.probe(f"{anyone} true").code:
            pytest.skip("root cannot give up its powers here")
        for tool in ("wb-run", "wb-worktree"):
            world.script(tool, f'exec {anyone} "$PROJECT/bin/{tool}" "$@"')


@given(re(r"a system where `(?P<line>.+)` works"))
def _(world, line):
    if world.probe(line).code:
        pytest.skip(f"`{line}` does not work here")
