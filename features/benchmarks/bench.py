"""wb and its yardsticks, in turn, in one run. Arguments choose sections; with none, all run."""

import json
import shutil
import statistics
import sys

import rig
from rig import report, run, settle, timed

PLAIN = rig.WORK / "plain"
ROUNDS = {"small": 21, "medium": 7, "large": 3}


def recipe(folder, edit):
    """What a tool built on `git worktree add` does around an executor."""
    look = "git add -A && git diff --cached"
    add = f"git worktree add -q --detach {folder}"  # it can fail on meeting another's half-made record
    return f"({add} || {add} || {add}) && cd {folder} && {edit} && {look} >{folder}.patch && {look} --name-only"


def plain(root, command):
    """Time a command that makes the worktree PLAIN/one, then remove that."""
    run("sync")
    seconds, _ = timed(command, root)
    run(f"git worktree remove --force {PLAIN}/one && sync", root)
    return seconds


def discard(root, record):
    """Gives the CPU seconds of the scrub that follows."""
    settle()
    run(["wb-worktree", "discard", record.get("job_id") or record["id"], "confirm"], root)
    seconds = settle()
    run("sync")
    return seconds


def job(root, task, paths):
    seconds, output = timed(["wb-run", "--task", task], root)
    result = json.loads(output)
    assert result["result"]["changed_files_git"] == sorted(paths)
    return seconds, result


def small():
    root = rig.repository("small")
    task = rig.task_file({"goal": "edit", "command": rig.edit(["main.c"]), "owned_paths": ["main.c"]})
    jobs, imports, statuses, starts = [], [], [], []
    for _ in range(ROUNDS["small"]):
        seconds, result = job(root, task, ["main.c"])
        settle()
        jobs.append(seconds)
        imports.append(timed([sys.executable, "-c", "import jsonschema"])[0])
        statuses.append(timed(["wb-status", result["job_id"]])[0])
        starts.append(timed([sys.executable, "-c", "pass"])[0])
        discard(root, result)
    report('1 file: `wb-run` against `python -c "import jsonschema"`', jobs, imports)
    report("`wb-status` against `python -c pass`", statuses, starts)


def tree(size):
    root = rig.repository(size)
    paths = rig.spread_files(root, 10)
    fields = {"goal": "edit", "command": rig.edit(paths), "owned_paths": paths}
    times = {}

    def note(name, seconds):
        times.setdefault(name, []).append(seconds)

    for _ in range(ROUNDS[size]):
        note("recipe", plain(root, recipe(PLAIN / "one", rig.edit(paths))))
        note("add", plain(root, f"git worktree add -q --detach {PLAIN}/one"))
        task = rig.task_file(fields)
        run("wb-worktree gc && sync", root)
        seconds, output = timed(["wb-dispatch", "--task", task], root)
        note("dispatch", seconds)
        discard(root, json.loads(output))
        run("wb-worktree gc && sync", root)
        for name, extra in (("cold", {}), ("warm", {}), ("checked", {"acceptance": ["true"]})):
            seconds, result = job(root, rig.task_file(fields | extra), paths)
            note(name, seconds)
            note("scrub", discard(root, result))
        seconds, output = timed(["wb-worktree", "create"], root)
        note("create", seconds)
        record = json.loads(output)
        run(rig.edit(paths), record["path"])
        note("status", timed(["git", "status", "--short"], root)[0])
        note("review", timed(["wb-worktree", "review", record["id"]], root)[0])
        note("handoff", timed(["wb-worktree", "handoff", record["id"]], root)[0])
        note("archive", settle())
        run(f"wb-worktree undo {record['id']} && sleep 1 && git status --short", root)
        discard(root, record)
    files = f"{len(run('git ls-files', root).splitlines()):,} files:"
    scrub, archive = (f"{statistics.median(times[name]):.2f} s of CPU afterwards" for name in ("scrub", "archive"))
    report(f"{files} `wb-run` with a spare, against the recipe", times["warm"], times["recipe"], True, scrub)
    report(f"{files} the same with an acceptance command", times["checked"], times["recipe"], True)
    report(f"{files} `wb-run` with no spare, against the recipe", times["cold"], times["recipe"], True)
    report(f"{files} `create` with a spare, against `git worktree add`", times["create"], times["add"], True)
    report(f"{files} `wb-dispatch` with no spare, against `git worktree add`", times["dispatch"], times["add"], True)
    report(f"{files} `review` against `git status`", times["review"], times["status"])
    report(f"{files} `handoff` against `git status`", times["handoff"], times["status"], note=archive)


def history():
    """The past is one real job, copied under 10,000 ids; the present is 20 real ones, so both lists are as long."""
    root = rig.repository("small")
    task = rig.task_file({"goal": "edit", "command": rig.edit(["main.c"]), "owned_paths": ["main.c"]})
    for _ in range(20):
        discard(root, result := job(root, task, ["main.c"])[1])
    crowded = rig.WORK / "crowded"
    shutil.rmtree(crowded, ignore_errors=True)
    shutil.copytree(rig.STATE, crowded, ignore=shutil.ignore_patterns("bells", "spares"))
    ids = [f"{number:012x}" for number in range(10_000)]
    for id in ids:
        shutil.copytree(result["job_dir"], crowded / "jobs" / id)
    (crowded / "jobs.index").write_text("\n".join(ids) + "\n" + (rig.STATE / "jobs.index").read_text())
    run("sync")
    for command in (["wb-jobs"], ["wb-status", result["job_id"]], ["wb-dispatch", "--task", task]):
        times = {crowded: [], rig.STATE: []}
        for _ in range(ROUNDS["small"]):
            for home, found in times.items():
                found.append(timed(["env", f"WB_EXEC_HOME={home}", *command], root)[0])
                settle()
        report(f"`{command[0]}` with 10,000 past jobs, against 20", *times.values())
    shutil.rmtree(crowded)


def listing():
    root = rig.repository("small")
    run("seq 200 | xargs -P2 -I{} wb-worktree create head", root)
    counter = rig.WORK / "git-calls"
    counter.write_text("")
    seconds, output = timed(["env", f"GIT_TRACE={counter}", "wb-worktree", "list"], root)
    calls = len(counter.read_text().splitlines())
    print(f"| `list` of {len(output.splitlines())} worktrees | {seconds:.3f} s | | | {calls} git process |")


def flood():
    root = rig.repository("small")
    task = rig.task_file({"goal": "print", "command": "yes $(seq -s- 30) | head -c 1000000000; echo > new"})
    with rig.peak_memory() as peak:
        seconds, _ = timed(["env", "WB_EXEC_LOG_CAP=2000000000", "wb-run", "--task", task], root)
    print(f"| an executor prints 1 GB | {seconds:.3f} s | | | largest process {peak[1]:.0f} MiB |")
    rig.reset(root)


def batch_of(root, count):
    rig.reset(root)
    paths = rig.spread_files(root, count)
    task = rig.task_file([{"goal": "edit", "command": rig.edit([path]), "owned_paths": [path]} for path in paths])
    with rig.peak_memory() as peak:
        seconds, _ = timed(f"wb-dispatch --task {task} | wb-collect --wait | wb-worktree handoff", root)
    assert run("git diff --name-only", root).split() == paths
    return seconds / count, peak[0]


def batch():
    root = rig.repository("medium")
    (few, _), (many, memory) = batch_of(root, 100), batch_of(root, 1000)
    rig.reset(root)
    paths = rig.spread_files(root, 100)
    PLAIN.mkdir()
    steps = recipe(f"{PLAIN}/$$", rig.edit(["$1"]))
    land = f"cd {root} && git apply {PLAIN}/$$.patch && rm -rf {PLAIN}/$$"
    (rig.WORK / "one.sh").write_text(f"{steps} && {land}\n")
    seconds, _ = timed(f"echo {' '.join(paths)} | xargs -n1 -P8 sh {rig.WORK}/one.sh", root)
    assert run("git diff --name-only", root).split() == paths
    for size, ours in (("100", few), ("1,000", many)):
        report(f"a batch of {size} per task, against the recipe under `xargs -P8`", [ours], [seconds / 100], True)
    report("a batch of 1,000 per task, against that of 100", [many], [few], note=f"{memory:.0f} MiB in all")
    rig.reset(root)


SECTIONS = {
    "small": small,
    "medium": lambda: tree("medium"),
    "large": lambda: tree("large"),
    "history": history,
    "list": listing,
    "flood": flood,
    "batch": batch,
}

if __name__ == "__main__":
    rig.begin()
    print("| Measure | wb | Yardstick | Ratio (range) | Also |\n|---|---|---|---|---|")
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
