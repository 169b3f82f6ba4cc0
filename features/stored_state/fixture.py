"""A state folder and its repository as an earlier wb left them, kept as text.

    cd features && ../.venv/bin/python -m stored_state.fixture

writes format-N.jsonl for the present format. Once a format has been released its file stays as it is: the specs that
open it are the proof that users' worktrees survive an upgrade. Each line is a variable, a git object, a folder, a file
or an index, and @ROOT@ stands for the folder that holds them all.
"""

import json
import os
import stat
import subprocess
import tempfile
from pathlib import Path

from harness import checkouts, toolbox
from harness.world import World

HERE = Path(__file__).parent
ROOT = "@ROOT@"


def _git(world, *args, stdin="", **env):
    options = {"cwd": world.repo, "env": world.env | env, "capture_output": True, "text": True, "check": True}
    return subprocess.run(["git", *args], input=stdin, **options).stdout


def _use(world):
    """Yields a variable's name each time that $JOB is one to keep."""
    world.repository()
    world.write(world.state / "config.yaml", "spares: 0\nsandbox: 'off'\n")
    world.must("echo uncommitted >> README.md")
    world.job("echo job >> src/app.txt", acceptance=["grep job src/app.txt"])
    yield "FINISHED"
    world.must("wb-worktree create working-state permanent")
    world.must("echo kept > kept.txt; git add kept.txt; echo unstaged >> kept.txt", world.env["WORKTREE"])
    yield "KEPT"
    world.job(
        "echo archived >> docs/guide.txt; git commit -qm Guide docs; rm src/auth/login.txt; echo output > run.log"
    )
    world.must("wb-worktree archive $JOB")
    yield "ARCHIVED"
    world.job("echo delivered > delivered.txt")
    world.must("wb-worktree handoff $JOB")
    yield "DELIVERED"


def _entries(world):
    yield from [{"variable": name, "value": world.env["JOB"]} for name in _use(world)]
    checkouts.settle(world)
    for oid, kind, _ in map(str.split, _git(world, "cat-file", "--batch-all-objects", "--batch-check").splitlines()):
        yield {"object": oid, "type": kind, "text": _git(world, "cat-file", "-p", oid)}
    for path in sorted([*world.repo.rglob("*"), *world.state.rglob("*")]):
        name, status = str(path.relative_to(world.root)), path.stat()
        if name.startswith(("repo/.git/objects/", "state/mutexes")):
            continue
        if path.is_dir():
            yield {"folder": name}
        elif path.name == "index":
            yield {"index": name, "text": _git(world, "ls-files", "--stage", GIT_INDEX_FILE=str(path))}
        else:
            text = path.read_text().replace(str(world.root), ROOT)
            yield {"file": name, "mode": stat.S_IMODE(status.st_mode), "mtime": status.st_mtime_ns, "text": text}


def unpack(world, format):
    entries = [json.loads(line) for line in (HERE / f"format-{format}.jsonl").read_text().splitlines()]
    for entry in entries:
        if "variable" in entry:
            world.env[entry["variable"]] = entry["value"]
        elif "folder" in entry:
            (world.root / entry["folder"]).mkdir(parents=True, exist_ok=True)
        elif "file" in entry:
            file = world.write(world.root / entry["file"], entry["text"].replace(ROOT, str(world.root)))
            file.chmod(entry["mode"])
            os.utime(file, ns=(entry["mtime"], entry["mtime"]))
    for entry in entries:
        if "object" in entry:
            tree, other = ("mktree", "--missing"), ("hash-object", "-w", "--stdin", "-t", entry["type"])
            made = _git(world, *(tree if entry["type"] == "tree" else other), stdin=entry["text"])
            assert made.strip() == entry["object"]
        elif "index" in entry:
            index = str(world.root / entry["index"])
            _git(world, "update-index", "--index-info", stdin=entry["text"], GIT_INDEX_FILE=index)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as tools, tempfile.TemporaryDirectory() as root:
        with World(root, toolbox.build(Path(tools))) as made:
            lines = [json.dumps(entry) + "\n" for entry in _entries(made)]
            written = json.loads(made.path("$JOB_DIR/job.json").read_text())["format"]
        (HERE / f"format-{written}.jsonl").write_text("".join(lines))
