"""Repositories to measure on, a clean place to run in, and timing that also counts what runs in the background."""

import ctypes
import glob
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

PROJECT = Path(__file__).resolve().parents[2]
WORK = Path(os.environ.get("BENCH_DIR") or PROJECT / ".tools/bench")
STATE = WORK / "state"
ENV = {
    "PATH": os.pathsep.join([str(PROJECT / "bin"), os.path.dirname(shutil.which("git")), os.defpath]),
    "HOME": str(WORK / "home"),
    "WB_EXEC_HOME": str(STATE),
    "LANG": "C.UTF-8",
    **{f"GIT_{who}_NAME": "bench" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "bench@localhost" for who in ("AUTHOR", "COMMITTER")},
}
PARTS_OF_LINUX = {"medium": ["fs", "include", "net"], "large": [""]}


def begin():
    """Adopt wb's detached processes, so that they can be waited for and their CPU time counted."""
    (WORK / "home").mkdir(parents=True, exist_ok=True)
    if sys.platform != "linux" or ctypes.CDLL(None).prctl(36, 1, 0, 0, 0):
        sys.exit("the benchmarks need Linux")


def run(command, cwd=None):
    """Run an argv or a shell line, which must succeed. Gives its output."""
    done = subprocess.run(command, shell=isinstance(command, str), cwd=cwd, env=ENV, capture_output=True, text=True)
    assert done.returncode == 0, f"{command}: exit {done.returncode}\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
    return done.stdout


def timed(command, cwd=None):
    start = time.perf_counter()
    output = run(command, cwd)
    return time.perf_counter() - start, output


def settle():
    """Wait for all background work. Gives the CPU seconds that it used from now on."""
    used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            used += sum(child.cpu_times()[:4])
    with suppress(ChildProcessError):
        while True:
            os.wait()
    return max(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used, 0)


@contextmanager
def peak_memory():
    """Yields a list that ends up holding the most MiB that wb and git had together (PSS), and singly (RSS)."""
    peak, stop = [0.0, 0.0], threading.Event()

    def sample():
        while not stop.wait(0.25):
            sizes = [(0, 0)]
            for child in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    if child.name().startswith(("python", "git")):
                        memory = child.memory_full_info()
                        sizes.append((memory.pss / 2**20, memory.rss / 2**20))
            shares, wholes = zip(*sizes, strict=True)
            peak[:] = max(peak[0], sum(shares)), max(peak[1], *wholes)

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield peak
    finally:
        stop.set()
        thread.join()


def repository(size):
    """`small` has one file; the others are made from Debian's linux-source. Each is kept between runs."""
    root = WORK / size
    if not (root / ".git/ready").exists():
        shutil.rmtree(root, ignore_errors=True)
        root.mkdir(parents=True)
        if size == "small":
            (root / "main.c").write_text("int main(void) { return 0; }\n")
        else:
            archives = glob.glob("/usr/src/linux-source-*.tar.xz") or sys.exit("run: apt-get install linux-source")
            top = os.path.basename(archives[0]).removesuffix(".tar.xz")
            run(["tar", "xf", archives[0], "--strip-components=1", *(f"{top}/{p}" for p in PARTS_OF_LINUX[size])], root)
            run("test ! -f .gitignore || sed -i '/^\\/\\*$/d' .gitignore", root)  # Debian's ignores every new file
        time.sleep(1)  # files as young as the index would be hashed again by every later git command
        run(
            "git init -q && git add -Af && git -c gc.auto=0 commit -qm start && git repack -adq && touch .git/ready",
            root,
        )
    reset(root)
    return root


def reset(root):
    """No state, no worktrees and no changes."""
    settle()
    run(["rm", "-rf", str(STATE), str(WORK / "plain"), str(root / ".git/worktrees")])
    run("git for-each-ref --format='delete %(refname)' refs/wb refs/heads/wb-exec | git update-ref --stdin", root)
    run("git reset -q --hard && git clean -qfd && sleep 1 && git status -s && sync", root)


def spread_files(root, count):
    """C files from all over the tree."""
    names = run(["git", "ls-files", "*.c", "*.h"], root).split()
    return names[:: max(len(names) // count, 1)][:count]


def edit(paths):
    return f"for f in {' '.join(paths)}; do echo '/* edited */' >> $f; done"


def task_file(tasks):
    (WORK / "task.json").write_text(json.dumps(tasks))
    return str(WORK / "task.json")


def report(measure, ours, theirs, faster=False, note=""):
    """One table row: the ratio of each pair of neighbouring runs, as a median and a range."""
    ratios = [b / a if faster else a / b for a, b in zip(ours, theirs, strict=True)]
    ratio = (
        f"{statistics.median(ratios):.2f}x {'faster' if faster else 'its time'} ({min(ratios):.2f}-{max(ratios):.2f})"
    )
    print(
        f"| {measure} | {statistics.median(ours):.3f} s | {statistics.median(theirs):.3f} s | {ratio} | {note} |",
        flush=True,
    )
