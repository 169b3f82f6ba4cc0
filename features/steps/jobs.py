"""Steps that give a shell command to a job, and read its verdict."""

import json

import psutil
from pytest_bdd import step, then, when
from pytest_bdd.parsers import re

from harness.processes import eventually
from steps import listed

JOB = r'a job owning "(?P<owned>[^"]*)"(?: with "(?P<flags>[^"]*)")?'


@step(re(JOB + r" runs(?: `(?P<line>.+)`|:)"))
def _(world, owned, flags, line, docstring=None):
    world.before = world.fingerprint()
    world.job(line or docstring, listed(world.expand(owned)), flags=flags or "")


@step(re(JOB + r" is held(?: after `(?P<line>.+)`)?"))
def _(world, owned, flags, line):
    """Running, and blocked until the gate opens."""
    arrivals = world.gates.arrivals()
    run = world.job(f"{line or ':'}\ngate", listed(owned), "wb-dispatch", flags or "")
    assert run.code == 0, run
    world.gates.wait(count=arrivals + 1)


@when(re(JOB + r" is dispatched(?: to run `(?P<line>.+)`)?"))
def _(world, owned, flags, line):
    world.job(line or "gate", listed(owned), "wb-dispatch", flags or "")


def supervisor(world):
    pid = json.loads(world.path("$WB_EXEC_HOME/jobs/$JOB/job.json").read_text())["pid"]
    (process,) = (process for process in world.processes() if process.pid == pid)
    return process


@step("its supervisor is killed")
def _(world):
    process = supervisor(world)
    process.kill()
    eventually(lambda: process not in world.processes(), "the supervisor to die")


@step("its supervisor has been frozen for two minutes")
def _(world):
    process, heartbeat = supervisor(world), world.path("$JOB_DIR/heartbeat.json")
    eventually(heartbeat.exists, "a heartbeat")
    process.suspend()
    eventually(lambda: process.status() == psutil.STATUS_STOPPED, "the supervisor to stop")
    beat = json.loads(heartbeat.read_text())
    heartbeat.write_text(json.dumps(beat | {"time": beat["time"] - 120}))


@then("the job is ok")
def _(world):
    record = world.last.record
    assert (world.last.code, record["ok"], record.get("status")) == (0, True, "done"), world.last
    assert record["result"]["needs_human"] == {"required": False, "reasons": []}


@then(re(r'the job needs a person for "(?P<reasons>[^"]+)"'))
def _(world, reasons):
    record = world.last.record
    assert (world.last.code, record["ok"], record.get("status")) == (5, False, "done"), world.last
    assert sorted(record["result"]["needs_human"]["reasons"]) == sorted(listed(reasons)), world.last


@then(re(r"the job ends as (?P<status>failed|timeout|cancelled)"))
def _(world, status):
    record = world.last.record
    assert (world.last.code, record["ok"], record.get("status")) == (1, False, status), world.last
    assert status in record["result"]["needs_human"]["reasons"]
    assert all(world.path(f"$JOB_DIR/{name}").exists() for name in ("result.json", "exit.json"))


@then(re(r'the (?P<what>changed files|violations) are "(?P<paths>[^"]*)"'))
def _(world, what, paths):
    key = "violations" if what == "violations" else "changed_files_git"
    assert sorted(world.last.record["result"][key]) == sorted(listed(paths)), world.last


@then("no claim is held")
def _(world):
    assert world.probe("wb-jobs").record["claims"] == []


@then("no job was started")
def _(world):
    assert not any(world.state.glob("jobs/*")) and not any(world.state.glob("checkouts/*"))
