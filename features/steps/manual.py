"""Steps that hold the manual to the tools, and run its recipes."""

import importlib.util
import re as regex
import shutil
import sys
from pathlib import Path

from pytest_bdd import given, step, then
from pytest_bdd.parsers import re

from harness.world import PROJECT
from wb import errors

FLAG = r"--[a-z][a-z-]*"
EVERYWHERE = {"--help", "--cwd", "--json", "--job"}
SAVED_AS = {"make": "Makefile", "yaml": "task.yaml"}
NEVER_PRINTED = {"CANCELLED"}  # a supervisor turns it into the job's status


def sections(page):
    parts = regex.split(r"^## (.+)\n", (PROJECT / page).read_text(), flags=regex.M)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def blocks(text):
    """The language and the text of each fenced block."""
    return regex.findall(r"^```(\w+)\n(.*?)^```", text, regex.M | regex.S)


def first_cells(text, pattern):
    return set(regex.findall(pattern, " ".join(regex.findall(r"^\| (.+?) \|", text, regex.M))))


def options(synopsis):
    """Each flag with its placeholder or its choices."""
    found = regex.findall(rf"\[({FLAG}) ?([^]]*)\]", " ".join(synopsis.split()))
    return {flag: regex.sub(r"[,|]", " ", value.strip("{}")) for flag, value in found if flag not in EVERYWHERE}


def helps(world, command):
    """The options of a command, or of every command below it."""
    text = world.probe(f"{command} --help").stdout
    if "Each takes --help" not in text:
        return {command: options(text.split("\n\n")[0])}
    below = regex.findall(r"^  (\w+)  ", text, regex.M)
    return {name: flags for word in below for name, flags in helps(world, f"{command} {word}").items()}


def source():
    return "".join(path.read_text() for path in (PROJECT / "lib/wb").rglob("*.py"))


@then("the manual gives every command with just the flags of its help, and explains each flag")
def _(world):
    documented = {}
    for title, text in sections("docs/commands.md").items():
        used = set()
        for block in (block for language, block in blocks(text) if language == "text"):
            for names, rest in regex.findall(r"^(wb\S*(?: [a-z]+)?)(.*(?:\n .*)*)", block, regex.M):
                documented.update({name.replace("wb-", "wb "): options(rest) for name in names.split("|")})
                used |= options(rest).keys()
        assert first_cells(text, FLAG) == used, title
    assert documented == helps(world, "wb")


@then("the manual gives every error code with its exit code")
def _():
    rows = regex.findall(r"^\| (.+?) \| (\d) \|", sections("docs/commands.md")["Error codes"], regex.M)
    documented = {code: int(status) for cell, status in rows for code in regex.findall(r"\w+", cell)}
    raised = set(regex.findall(r'(?:WbError|refusal)\(\s*"([A-Z_]+)"', source())) - NEVER_PRINTED
    assert raised <= documented.keys()
    assert documented == {code: errors.exit_code(code) for code in documented if f'"{code}"' in source()}
    assert {*map(str, documented.values())} <= first_cells(sections("docs/commands.md")["Exit codes"], r"\d+")


@then("the manual gives every variable of wb")
def _():
    assert first_cells(sections("docs/commands.md")["Environment"], r"WB_\w+") == {
        *regex.findall(r'"(WB_\w+)"', source())
    }


def script_of(world, page, title):
    """Save the files that a section shows. Gives a command that runs its commands under `sh -e`."""
    found = blocks(sections(page)[title])
    for language, text in found:
        if language in SAVED_AS:
            world.write(SAVED_AS[language], text)
    world.write("$SCRATCH/recipe", "".join(text for language, text in found if language == "sh"))
    return "sh -e $SCRATCH/recipe"


@step(re(r'the user follows the recipe "(?P<title>.+)"'))
def _(world, title):
    world.run(script_of(world, "docs/recipes.md", title))


@step(re(r'the user follows "(?P<title>.+)" in the README'))
def _(world, title):
    world.run(script_of(world, "README.md", title))


@then("CI runs the README's test commands")
def _():
    ((_, block),) = blocks(sections("README.md")["Test"])
    commands = {line.partition("#")[0].strip() for line in block.splitlines()}
    assert commands <= {*(PROJECT / ".ci/run").read_text().splitlines()}


@then("every link in the manual leads somewhere")
def _():
    for page in (PROJECT / "README.md", *PROJECT.glob("docs/*.md")):
        for file, anchor in regex.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text()):
            assert (page.parent / file).exists(), (page, file)
            titles = sections(page.parent / file) if anchor else {}
            assert not anchor or anchor in (title.lower().replace(" ", "-") for title in titles), (page, anchor)


@then("every recipe is followed by a scenario")
def _():
    specs = "".join(path.read_text() for path in (PROJECT / "features/recipes").glob("*.feature"))
    assert set(regex.findall(r'follows the recipe "(.+)"', specs)) == set(sections("docs/recipes.md"))


@given(re(r'a repository with the source of the installed package "(?P<name>\w+)", and ruff'))
def _(world, name):
    folder = Path(importlib.util.find_spec(name).origin).parent
    shutil.copytree(folder, world.repo / name, ignore=shutil.ignore_patterns("__pycache__"))
    world.repository({})
    (world.bin / "ruff").symlink_to(Path(sys.executable).with_name("ruff"))
