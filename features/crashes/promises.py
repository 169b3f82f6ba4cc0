"""What must hold once `wb-worktree recover` has run."""

import contextlib
import json
import os

import psutil

from harness import checkouts
from harness.processes import eventually

CLEAN = {"ok": True, "recovered": [], "manual": []}


def tools_end(world):
    """Wait for wb's own processes and their git calls. What a dead supervisor's job left is for `recover` to stop."""

    def is_tool(process):
        with contextlib.suppress(psutil.Error):
            return process.name().startswith(("python", "git"))

    eventually(lambda: not any(map(is_tool, world.processes())), "wb's processes to end")


def stored(world, pattern):
    return {file.parent.name: json.loads(file.read_text()) for file in sorted(world.state.glob(pattern))}


def worktrees(world):
    return stored(world, "records/*/worktree.json")


def target(world):
    """The user's checkout with its empty folders, any merge under way there, and the remote's refs."""
    line = "git ls-files -sv; git symbolic-ref HEAD; git show-ref --head; ls .git; git ls-remote -q origin || :"
    rows = [row.decode() for row in checkouts.ask(world, world.repo, line)]
    ours = ("refs/wb/", "refs/heads/wb-exec/", "worktrees", "ORIG_HEAD", "AUTO_MERGE")
    return checkouts.contents(world.repo) | {row: "git" for row in rows if not any(name in row for name in ours)}


def open_worktree(world, id):
    if worktrees(world)[id]["state"] != "active":
        run = world.probe(f"wb-worktree restore {id}")
        assert run.code == 0, run
    return world.state / "checkouts" / id


def work(world):
    """The files, staging, commit and branch of the worktree in $JOB, and of any that no job made."""
    ids = [id for id, record in worktrees(world).items() if id == world.env.get("JOB") or not record["job"]]
    ids.sort(key=lambda id: id != world.env.get("JOB"))
    return [checkouts.whole(world, open_worktree(world, id)) for id in ids]


def difference(found, wanted):
    return {key: (found.get(key), wanted.get(key)) for key in found | wanted if found.get(key) != wanted.get(key)}


def everything(world):
    """Locks aside, which hold nothing."""
    found = checkouts.contents(world.state) | checkouts.contents(world.repo / ".git") | checkouts.contents(world.repo)
    return {path: held for path, held in found.items() if not path.startswith(("mutexes", "bells"))}


def recover(world):
    """Recover, and see that a second time finds nothing to do and changes nothing."""
    first = world.probe("wb-worktree recover")
    assert "manual" in first.record, first
    checkouts.settle(world)
    after_first = everything(world)
    second = world.probe("wb-worktree recover")
    assert second.record == CLEAN, f"{first}\n{second}"
    assert not (changed := difference(everything(world), after_first)), f"recovering again changed {list(changed)}"
    return first


def nothing_is_stuck(world):
    """No claim is left but one that `wb-lock acquire` made, and that can be released."""
    for ticket in world.state.glob("queue/[0-9]*.json"):
        claim = json.loads(ticket.read_text())
        assert claim["kind"] == "acquire", claim
        assert world.probe(f"wb-lock release {claim['claims'][0]['id']}").code == 0
    assert not list(world.state.glob("running/*"))
    for folder in world.state.glob("jobs/*"):
        held = set(os.listdir(folder))
        assert {"job.json", "result.json", "exit.json"} <= held or any(folder.glob("*.damaged")), held


def nothing_is_stray(world):
    """Every pin, branch, folder and entry in git's list of worktrees belongs to a worktree or job that exists."""
    records = worktrees(world)
    active = {id for id, record in records.items() if record["state"] == "active"}
    in_place = {id for id, job in stored(world, "jobs/*/job.json").items() if not job["isolated"]}
    for ref in world.git("for-each-ref", "--format=%(refname)", "refs/wb", "refs/heads/wb-exec").split():
        owner = ref.split("/")[2 if ref.startswith("refs/wb/") else 3]
        assert any(id.startswith(owner) for id in (*records, *in_place)), f"{ref} is stray"
    for folder, expected in (
        (world.repo / ".git/worktrees", active),
        (world.state / "checkouts", active),
        (world.state / "records", set(records)),
        (world.state / "starts", set()),
        (world.state / "trash", set()),
    ):
        assert {path.name for path in folder.glob("*")} == expected, f"something is stray in {folder}"


def jobs_kept_their_work(world):
    """Each file that `work` wrote is in its job's worktree and, unless it is ignored, in the patch."""
    written = world.scratch / "written"
    for id, name in map(str.split, written.read_text().splitlines() if written.exists() else ()):
        top = open_worktree(world, id) if id in worktrees(world) else world.repo
        assert (top / name).read_text() == "work\n"
        patch = (world.state / "jobs" / id / "change.patch").read_text()
        assert name.endswith(".log") or f"b/{name}" in patch, f"the patch of {id} lacks {name}"
