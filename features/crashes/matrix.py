"""One command, struck at each of its steps in turn, each time from the same copy of the world."""

import json
import os
import random
import shutil
import subprocess
import sys
import traceback
from pathlib import Path
from typing import NamedTuple

import pytest

from crashes import promises, tripwire
from harness import processes
from harness.world import PROJECT, World

SEED = os.environ.get("SPEC_SEED", "1")
POINTS = os.environ.get("SPEC_CRASH_POINTS")  # for each command: a number, or "all"
EDIT = b"edited after the crash\n"
AS_ANYONE = "unshare --map-user=1000 --map-group=1000 " * (os.geteuid() == 0)  # root can write to any folder


class View(NamedTuple):
    target: dict
    delivered: bool
    work: list

    @classmethod
    def of(cls, world):
        delivered = promises.worktrees(world).get(world.env.get("JOB"), {}).get("delivered")
        return cls(promises.target(world), bool(delivered), promises.work(world))


def strike(world, line, at, mishap="kill"):
    """Run a command with the tripwire set, until it and what it forked have ended. Returns the steps that it took."""
    log = Path(f"{world.root}.steps")
    log.write_text("")
    launcher = f'{AS_ANYONE * (mishap == "read-only")}python -I "{tripwire.__file__}"'
    run = world.probe(f"{launcher} {line}; exit $?", TRIP_AT=str(at), TRIP_MISHAP=mishap, TRIP_STEPS=str(log))
    promises.tools_end(world)
    assert "INTERNAL_ERROR" not in run.stdout, run
    return run, log.read_text().splitlines()


def copy(source, destination):
    destination.mkdir(exist_ok=True)
    for entry in destination.iterdir():
        shutil.rmtree(entry)
    subprocess.run(["cp", "-pPR", f"{source}/.", destination], check=True)


class Matrix:
    def __init__(self, world, line, mishap, edited=None, prelude=None):
        """`edited` is a file that the user adds to after the mishap. `prelude` sets a scene that cannot be copied."""
        self.world, self.line, self.mishap, self.edited, self.prelude = world, line, mishap, edited, prelude
        self.saved = Path(f"{world.root}.saved")

    def save(self):
        promises.tools_end(self.world)
        copy(self.world.root, self.saved)
        return self

    def run(self):
        world = self.world
        self._reset(prelude=False)
        self.before = View.of(world)
        self._reset()
        run, steps = strike(world, self.line, 0)
        assert run.code == 0, run
        self.after = View.of(world)
        points = range(1, len(steps) + 1)
        if POINTS != "all":
            points = random.Random(SEED + self.line).sample(points, min(int(POINTS or 1), len(points)))
        faults, struck, stopped = [], 0, 0
        for point in points:
            self._reset()
            step = ""
            try:
                run, taken = strike(world, self.line, point, self.mishap)
                step = next((line for line in taken if line.startswith("!")), "")
                struck += bool(step)  # steps that depend on timing make some runs shorter
                stopped += bool(run.code)
                self._check(run)
            except (AssertionError, OSError, subprocess.CalledProcessError):
                faults.append(f"step {point} {step}\n{traceback.format_exc(-1)[-1500:]}")
        mishap = self.mishap + ", then an edit" * bool(self.edited)
        print(f"\n{struck} points, {mishap}: {self.line} (it did not exit 0 at {stopped})")
        assert not faults, f"{len(faults)} of {struck} points:\n" + "\n".join(faults)

    def _reset(self, prelude=True):
        processes.eventually(lambda: processes.end_all(self.world.root), "the last trial's processes to die")
        copy(self.saved, self.world.root)
        if prelude and self.prelude:
            self.prelude()

    def _check(self, run):
        world, before, after = self.world, self.before, self.after
        self._lift_mishap()
        if self.edited:
            with world.path(self.edited).open("ab") as file:
                file.write(EDIT)
            edit = world.path(self.edited).read_bytes()
        recovery = promises.recover(world)
        promises.nothing_is_stuck(world)
        promises.nothing_is_stray(world)
        now = View.of(world)
        assert now.work in (before.work, after.work), f"the worktree is neither as it was nor as it should be\n{run}"
        promises.jobs_kept_their_work(world)
        faults = [promises.difference(now.target, view.target) for view in (before, after)]
        if self.edited:
            assert world.path(self.edited).read_bytes() == edit, "the user's edit is lost"
            assert any(fault.keys() <= {self.edited} for fault in faults), faults
            return
        assert recovery.code == 0, recovery
        assert not all(faults), f"the target is neither as it was nor as it should be: {min(faults, key=len)}\n{run}"
        if run.code == 0 and "dispatch" not in self.line:
            assert (now.target, now.work) == (after.target, after.work), f"it claimed success\n{run}"
        if now.delivered:
            assert now.target in [view.target for view in (before, after) if view.delivered], "wrongly marked delivered"
        if (now.target, now.work) != (after.target, after.work):
            again = world.probe(self.line)
            promises.tools_end(world)
            assert View.of(world) == after, f"running it again does not finish the job\n{again}"

    def _lift_mishap(self):
        """While it lasts, `recover` may fail, but only with a clear error and without making things worse."""
        if self.mishap != "kill":
            meanwhile = self.world.probe(AS_ANYONE * (self.mishap == "read-only") + "wb-worktree recover")
            assert meanwhile.record.get("error") != "INTERNAL_ERROR", meanwhile
            promises.tools_end(self.world)
            (self.world.scratch / "filler").unlink(missing_ok=True)
            tripwire.set_writable(self.world.state, True)


def on_a_small_disk(world, line):
    """Run the matrix in a mount namespace where the whole world is on a tmpfs."""
    mounted = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=8m small "$0" && exec "$@"', world.root]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"], capture_output=True).returncode:
        pytest.skip("no tmpfs can be mounted here: that needs user and mount namespaces")
    Matrix(world, line, "full").save()
    command = [*mounted, sys.executable, "-m", "crashes.matrix", world.root, line, json.dumps(world.env)]
    assert subprocess.run(command, cwd=PROJECT / "features").returncode == 0


if __name__ == "__main__":
    with World(sys.argv[1], None) as small:
        small.env = json.loads(sys.argv[3])
        Matrix(small, sys.argv[2], "full").run()
