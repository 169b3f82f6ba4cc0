"""Run a wb tool, and let a mishap strike just before one of its steps. The product has no hook for this.

    python tripwire.py wb-worktree handoff ID

A step is a git call or other command, a fork, or a change to a file or folder, in the tool or in any process that it
forks. Each is a line in the file $TRIP_STEPS. $TRIP_AT is the number of the step, or a pattern for its line, and
$TRIP_MISHAP is one of MISHAPS.
"""

import contextlib
import fcntl
import os
import re
import signal
import sys
import threading

CHANGES = {"os.rename", "os.remove", "os.link", "os.symlink", "os.mkdir", "os.rmdir", "os.chmod", "shutil.rmtree"}
# Scratch files, locks, and a record's draft, whose rename is a step.
UNIMPORTANT = re.compile(
    r"^/dev/null$|^\d+$|/(tmp|mutexes|bells|__pycache__)(/[\w.-]+)?$|/mutex$|/\.[^/]+\.[0-9a-f]{12}$"
)
inside = threading.local()


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def fill_disk():
    with contextlib.suppress(OSError), open(os.path.expandvars("$SCRATCH/filler"), "wb", buffering=0) as filler:
        while True:
            filler.write(bytes(1 << 16))


def set_writable(state, writable):
    """The folders that wb keeps its records in. A checkout's own folders are the user's work, modes included."""
    for folder, folders, _ in os.walk(state):
        folders[:] = [name for name in folders if name != "files" and not folder.endswith("/checkouts")]
        with contextlib.suppress(FileNotFoundError):
            os.chmod(folder, os.stat(folder).st_mode & ~0o200 | 0o200 * writable)


MISHAPS = {"kill": kill, "full": fill_disk, "read-only": lambda: set_writable(os.environ["WB_EXEC_HOME"], False)}


def describe(event, args):
    """The line for an audit event; None if it is no step."""
    if event == "subprocess.Popen":
        return re.sub(r" -[cC] [^ ]*[=/][^ ]*", "", " ".join(map(str, args[1])))[:200]
    if event == "os.fork":
        return "fork"
    if event not in CHANGES and not (event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)):
        return None
    path = str(args[event in ("os.rename", "os.link", "os.symlink")])
    inside.depth = 0 if os.path.isabs(path) else getattr(inside, "depth", 0) + 1
    if inside.depth not in (0, 2):  # deleting a tree counts twice: whole, and with one entry gone
        return None
    idle = event == "os.mkdir" and (os.path.isdir(path) or not os.path.isdir(os.path.dirname(path)))
    return None if idle or UNIMPORTANT.search(path) else f"{event.rpartition('.')[2]} {path}"


def watch(event, args):
    if getattr(inside, "hook", False) or not (step := describe(event, args)):
        return
    inside.hook = True
    with open(os.environ["TRIP_STEPS"], "a+") as steps:
        fcntl.lockf(steps, fcntl.LOCK_EX)  # unlike flock, this is not passed to a child that is forked meanwhile
        steps.seek(0)
        earlier, wanted = steps.read().splitlines(), os.environ["TRIP_AT"]
        due = len(earlier) + 1 == int(wanted) if wanted.isdigit() else re.search(wanted, step)
        strikes = bool(due) and not any(line.startswith("!") for line in earlier)
        print("!" * strikes + step.replace("\n", " "), file=steps, flush=True)
        if strikes:
            MISHAPS[os.environ["TRIP_MISHAP"]]()
    inside.hook = False


if __name__ == "__main__":
    sys.path.insert(0, os.path.expandvars("$PROJECT/lib"))
    from wb.cli.main import tool

    del sys.argv[0]
    sys.addaudithook(watch)
    tool()
