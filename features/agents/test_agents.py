"""Binds the features in this folder, and adds the steps that script a model for a real CLI."""

import json
import os
import threading
from contextlib import ExitStack

import pytest
from agent_clis import AGENTS, KEY, TOOLS
from model_server import INPUT_TOKENS, OUTPUT_TOKENS, ModelServer, refuse, say
from pytest_bdd import given, scenarios, step, then
from pytest_bdd.parsers import re

import steps
from harness.processes import eventually
from harness.records import field

globals().update(steps.definitions())
scenarios("agents")

LONG_TEXT = "\n".join(f"""line {number}: "$HOME" `id` '\\n' {{prompt}} é 你好 """ + "x" * 50 for number in range(2200))
REPORT = {"summary": "Wrote the greeting", "changed_files": ["src/hello.txt"], "tests": []}


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@given(re(r"the real CLI of (?P<name>\w+), with a scripted model"), target_fixture="model")
def _(world, cleanup, name):
    """It is found on PATH, where the only agent is the one that install.sh put under .tools."""
    agent = AGENTS[name]
    program = TOOLS / agent.program
    assert program.exists(), "run features/agents/install.sh"
    (world.bin / program.name).symlink_to(program)
    world.need("node")
    model = cleanup.enter_context(ModelServer(toolless=agent.toolless))
    world.env.update(agent.prepare(world.home, model.url), WB_EXECUTOR=name)
    return model


@given(re(r"its config sets (?P<key>model|effort|args) to (?P<value>.+)"))
def _(world, key, value):
    path = world.state / "config.yaml"
    config = json.loads(path.read_text()) if path.exists() else {"executors": {}}
    config["executors"].setdefault(world.env["WB_EXECUTOR"], {})[key] = json.loads(value)
    world.state.mkdir(mode=0o700, exist_ok=True)
    path.write_text(json.dumps(config))


@given(re(r'a task to write "(?P<path>[^"]+)"(?P<long>, with 200 KB of context)?'))
def _(world, path, long):
    task = {"goal": f"{path} greets", "owned_paths": [os.path.dirname(path) or path]}
    task["acceptance"] = [f"grep -qx hello {path}"]
    world.task(task | {"context": LONG_TEXT} if long else task)


@given("a folder outside git with an awkward name")
def _(world):
    world.repo.rmdir()
    world.repo = world.root / "my (old) [1] {a,b} é"
    world.env["REPO"] = str(world.repo)
    world.folder()


@step("the model will:")
def _(world, model, datatable):
    """Rows of an action and its subject. `end turn` parts what the model does before and after a follow-up."""
    agent = AGENTS[world.env["WB_EXECUTOR"]]
    actions = {
        "write": lambda path: agent.write(world.expand(path), "hello\n"),
        "run": agent.shell,
        "report": lambda _: agent.report(REPORT),
        "say": say,
        "answer": lambda status: refuse(int(status.removeprefix("HTTP "))),
    }
    turns = [[]]
    for action, subject in datatable:
        if action == "end turn":
            turns.append([])
        else:
            turns[-1].append(actions[action](subject))
    model.play(reply for turn in turns for reply in agent.script(turn))


@step("the model will never answer")
def _(world, model, cleanup):
    released = threading.Event()
    cleanup.callback(released.set)
    model.play([lambda _: released.wait() and say("too late")])


@step("the model has been asked")
def _(model):
    eventually(lambda: model.requests, "a request to the model")


@then(re(r'the model was (?P<when>first|last) told "(?P<text>.+)"'))
def _(world, model, when, text):
    assert world.expand(text) in model.requests[0 if when == "first" else -1].text


@then(re(r'the model was never told "(?P<text>.+)"'))
def _(model, text):
    assert not [request.path for request in model.requests if text in request.text]


@then("the model was told all of the context, unchanged")
def _(model):
    assert len(LONG_TEXT.encode()) > 200_000
    arrived = LONG_TEXT in model.requests[0].text
    assert arrived


@then(re(r'the request asked for the model "(?P<name>[^"]+)"(?: with (?P<path>[\w.]+) "(?P<effort>\w+)")?'))
def _(model, name, path, effort):
    for request in model.requests:
        assert request.body.get("model") == name or f"/models/{name}:" in request.path
        assert not path or field(request.body, path) == effort
    assert model.requests


@then("the usage counts each of the model's replies once")
def _(world, model):
    usage, replies = world.last.record["result"]["usage"], len(model.requests)
    assert (usage["input_tokens"], usage["output_tokens"]) == (replies * INPUT_TOKENS, replies * OUTPUT_TOKENS)


@then(re(r'the agent left nothing in the worktree but "(?P<name>[^"]+)"'))
def _(world, name):
    worktree = world.path("$WORKTREE")
    assert world.git("status", "--porcelain", "--ignored", "-uall", cwd=worktree) == f"?? {name}"
    assert set(os.listdir(worktree)) == set(os.listdir(world.repo))


@then("the API key is nowhere in the state folder")
def _(world):
    assert not [name for name, (_, content) in world.files(world.state).items() if KEY in repr(content)]


@then("the model was not called")
def _(model):
    assert model.requests == model.side_requests == []
