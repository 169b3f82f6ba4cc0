"""Steps in which DSH, its model, a sub-agent or the user acts. Tool arguments are YAML and may use the variables."""

import json
import re as regex

import yaml
from pytest_bdd import given, step, then, when
from pytest_bdd.parsers import re

from agents.model_server import refuse, say, use
from harness.processes import PATIENCE
from steps import listed

WHO = r"the (?P<who>model|sub-agent)"
ARGUMENTS = r"(?P<tool>\w+)(?: with `(?P<arguments>.+)`| with:)"


def speaker(host, who):
    return host.model if who == "model" else host.sub_agent


def take(world, answer):
    """Make a tool's or a command's answer the last output, and set the variables that it gives."""
    world.finish(answer)
    for variable, pattern in (
        ("TOKEN", r'"token":"(\w+)"'),
        ("BACKGROUND", r"background job ([\w-]+)"),
        ("JOB", r"in worktree (\w+)"),
        ("SKILL_DIR", r"Base directory for this skill: (.+)"),
    ):
        if found := regex.search(pattern, answer.stdout):
            world.env[variable] = found[1]


@given(re(r"the bundle is added to the (?P<profile>\w+) profile(?: from `(?P<source>.+)`)?"))
def _(world, host, profile, source):
    world.must(f"dsh plugin --profile {profile} add {source or '$BUNDLE'}")


@step(re(r"the user (?P<answer>allows|rejects) what DSH asks"))
def _(world, host, answer):
    world.write(f"{host.questions}.answer", "allowed-once" if answer == "allows" else "rejected")


@step(re(r"headless DSH is running(?: with (?P<mode>[\w-]+))?"))
def _(world, host, mode):
    world.env["DSH_PERMISSION_MODE"] = mode or "workspace-write"
    host.start_headless()


@given("web DSH is running")
def _(host):
    host.start_web()


@step("DSH is killed")
def _(host):
    host.stop()


@when(re(r"the model ends its turn(?P<exits> and DSH exits)?"))
def _(host, exits):
    host.model.reply(say("Done."))
    assert not exits or host.process.wait(PATIENCE) == 0


@when("the user stops the model's turn")
def _(page):
    page.get_by_role("button", name=regex.compile("^Stop")).click()


@step(re(rf"{WHO} (?P<how>calls|starts to call) {ARGUMENTS}"))
def _(world, host, who, how, tool, arguments, docstring=None):
    speaker(host, who).reply(use(tool, **yaml.safe_load(world.expand(arguments or docstring))))
    if how == "calls":
        take(world, speaker(host, who).result())


@step(re(rf"{WHO} (?P<how>runs|starts) `(?P<line>.+)` in bash"))
def _(world, host, who, how, line):
    speaker(host, who).reply(use("bash", command=world.expand(line), description="Run a command"))
    if how == "runs":
        take(world, speaker(host, who).result())


@step("the model's call returns")
def _(world, host):
    take(world, host.model.result())


@step(re(r'the sub-agent reports "(?P<summary>.+)"'))
def _(host, summary):
    report = {"summary": summary, "changed_files": [], "tests": []}
    host.sub_agent.reply(say(f"```json\n{json.dumps(report)}\n```"))


@step(re(r'the sub-agent only says "(?P<text>.+)"'))
def _(host, text):
    host.sub_agent.reply(say(text))


@step("the sub-agent's model refuses its key")
def _(host):
    host.sub_agent.reply(refuse(401))


@then(re(rf'{WHO} has been told "(?P<text>.+)"'))
def _(world, host, who, text):
    assert world.expand(text) in speaker(host, who).request().text


@then(re(rf'{WHO} is (?P<no>not )?offered "(?P<names>.+)"'))
def _(host, who, no, names):
    assert set(listed(names)) & set(speaker(host, who).tools()) == (set() if no else set(listed(names)))


@then(re(r'the user was asked (?P<count>\d+) times?(?:, about "(?P<text>.+)")?'))
def _(host, count, text):
    asked = [json.loads(line) for line in host.questions.read_text().splitlines()] if host.questions.exists() else []
    assert len(asked) == int(count) and (not text or text in asked[-1]), asked


@step(re(r'typing `(?P<line>.+)` (?P<outcome>answers|is refused with) "(?P<text>.+)"'))
def _(world, host, line, outcome, text):
    answer = host.slash(world.expand(line))
    if created := regex.match(r"create (\w+): done\npath: (.+)", answer.stdout):
        world.env["JOB"], world.env["WORKTREE"] = created.groups()
    assert (answer.code == 0) == (outcome == "answers") and world.expand(text) in answer.stdout, answer


@given(re(r'copies of the bundle in "(?P<plain>[^"]+)" and in the git repository "(?P<remote>[^"]+)"'))
def _(world, host, plain, remote):
    world.must(f'for to in "{plain}" "{remote}"; do mkdir "$to"; tar xf "$TARBALL" -C "$to" --strip-components 1; done')
    world.must(f'cd "{remote}"; git init -q; git add -A; git commit -qm Bundle')


@when("the user runs the command that the hint ends with")
def _(world):
    world.must(world.last.record["hint"].rpartition(": ")[2])
