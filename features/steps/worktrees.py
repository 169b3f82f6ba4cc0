"""Steps that work in a worktree, and compare it and the checkout with how they were."""

import shlex

from pytest_bdd import given, step, then
from pytest_bdd.parsers import re

from harness import checkouts
from steps import listed


def work_in(world, line):
    run = world.probe(f"set -e\n{line}", world.env["WORKTREE"])
    assert run.code == 0, run


@step(re(r'a worktree(?: made with "(?P<words>[^"]+)")?(?: where someone ran(?: `(?P<line>.+)`|:))?'))
def _(world, words, line, docstring=None):
    world.before = world.fingerprint()
    world.must(f"wb-worktree create {words or ''}")
    if line or docstring:
        work_in(world, line or docstring)


@step(re(r"in the worktree someone runs(?: `(?P<line>.+)`|:)"))
def _(world, line, docstring=None):
    work_in(world, line or docstring)


@given(re(r'a committed file "(?P<name>[^"]+)" with the lines 1 to 9'))
def _(world, name):
    world.write(name, "".join(f"{number}\n" for number in range(1, 10)))
    world.git("add", name)
    world.git("commit", "-qm", "Count")


@given(re(r'a submodule "(?P<name>\w+)"'))
def _(world, name):
    """Its upstream is gone, so that only the source's own copy can supply it."""
    world.git("clone", "-q", "--template=", ".", "../upstream")
    world.git("-c", "protocol.file.allow=always", "submodule", "add", "../upstream", name)
    world.git("commit", "-qm", "Add a submodule")
    (world.root / "upstream").rename(world.root / "unreachable")


@given(re(r'Git LFS tracks "(?P<pattern>[^"]+)"'))
def _(world, pattern):
    if world.probe("git lfs version").code:
        world.need("git-lfs")
    world.must(f"git lfs install --local; git lfs track {shlex.quote(pattern)}; git add .; git commit -qm LFS")


@step("the background work has ended")
def _(world):
    checkouts.settle(world)


@step("git has pruned all that it can")
def _(world):
    checkouts.settle(world)
    for command in ("worktree prune", "reflog expire --expire=now --all", "gc -q --prune=now"):
        world.git(*command.split())


@step("the worktree is noted", target_fixture="noted_worktree")
def _(world):
    return checkouts.whole(world, world.path("$WORKTREE"))


@then("the worktree is as noted")
def _(world, noted_worktree):
    assert checkouts.whole(world, world.path("$WORKTREE")) == noted_worktree


@then("restoring brings back the worktree as noted")
def _(world, noted_worktree):
    assert not world.path("$WORKTREE").exists()
    assert world.must("wb-worktree restore $JOB").record["state"] == "active"
    assert checkouts.whole(world, world.path("$WORKTREE")) == noted_worktree


@then("undoing brings back the checkout")
def _(world):
    """As it was before the last command that the user ran."""
    assert world.fingerprint() != world.before
    world.must("wb-worktree undo $JOB")
    assert world.fingerprint() == world.before


@then("the worktree has the checkout's files and staging")
def _(world):
    worktree = world.path("$WORKTREE")
    assert world.files(worktree) == world.files()
    assert checkouts.staging(world, worktree) == checkouts.staging(world, world.repo)


@then(re(r'it is refused with (?P<error>[A-Z_]+)(?: for "(?P<paths>[^"]+)")?'))
def _(world, error, paths):
    """And the checkout's files, index, refs and stash are as they were."""
    record = world.last.record
    assert (world.last.code, record.get("error")) == (6, error), world.last
    assert paths is None or record["paths"] == listed(paths), world.last
    assert world.fingerprint() == world.before


@then(re(r'the (?P<which>checkout|worktree)\'s status is "(?P<rows>.*)"'))
def _(world, which, rows):
    """The rows of `git status --short`, once the last command has succeeded."""
    assert world.last.code == 0, world.last
    top = world.repo if which == "checkout" else world.path("$WORKTREE")
    found = checkouts.ask(world, top, "git status --porcelain -uall --no-renames")
    assert sorted(map(bytes.decode, found)) == sorted(listed(rows)), world.last


@then(re(r'the lines of "(?P<name>[^"]+)" are "(?P<words>.*)"'))
def _(world, name, words):
    assert world.path(name).read_text().split() == words.split()


@then(re(r"the worktree is (?P<state>active|released|archived|damaged|gone)"))
def _(world, state):
    found = {record["id"]: record["state"] for record in world.probe("wb-worktree list --all").records}
    assert found.get(world.env["JOB"], "gone") == state, world.last
    assert state == "damaged" or world.path("$WORKTREE").exists() == (state == "active")


@step(re(r"there (?:is|are) (?P<count>\d+) spares?"))
def _(world, count):
    checkouts.settle(world)
    assert len(list(world.state.glob("spares/*"))) == int(count)


@given("the disk has room for spares")
def _(world):
    checkouts.need_room(world)
