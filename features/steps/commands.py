"""Steps that run command lines, in the foreground or held at a gate."""

import signal

from pytest_bdd import step, then, when
from pytest_bdd.parsers import re

from harness.processes import eventually


@step(re(r"the user has run(?: `(?P<line>.+)`|:)"))
def _(world, line, docstring=None):
    """Preparation: every line has to succeed."""
    world.must(line or docstring)


@when(re(r"the user runs(?: `(?P<line>.+)`|:)"))
def _(world, line, docstring=None):
    world.before = world.fingerprint() if world.repo.is_dir() else None
    world.run(line or docstring)


@step(re(r"the user starts `(?P<line>.+)`"))
def _(world, line):
    world.background = world.start(line)


@when(re(r"the user sends it (?P<name>SIG[A-Z]+)"))
def _(world, name):
    world.background.signal(signal.Signals[name])


@step("that command ends")
def _(world):
    world.finish(world.background)


@step(re(r"its id is kept as (?P<variable>[A-Z_]+)"))
def _(world, variable):
    world.env[variable] = world.env["JOB"]


@step(re(r'(?:(?P<count>\d+) jobs have|the job has) reached the gate(?: "(?P<name>\w+)")?'))
def _(world, count, name):
    world.gates.wait(name or "work", int(count or 1))


@step(re(r'the gate(?: "(?P<name>\w+)")? opens'))
def _(world, name):
    world.gates.open(name or "work")


@step(re(r"sooner or later `(?P<line>.+)` succeeds"))
def _(world, line):
    eventually(lambda: world.probe(line).code == 0, line)


@then("no process is left")
def _(world):
    eventually(lambda: not world.processes(), "every process to end")
