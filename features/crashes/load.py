"""Clients that use one repository all at once, beside a user who commits and runs `git gc`."""

import collections
import itertools
import json
import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from crashes import promises
from crashes.matrix import SEED
from harness import checkouts, records

CLIENTS = int(os.environ.get("SPEC_LOAD_CLIENTS", 3))
SECONDS = float(os.environ.get("SPEC_LOAD_SECONDS", 2))
AREAS = [f"area{number}" for number in range(max(CLIENTS // 2, 2))]

# A job holds a kernel lock on each area that it owns, so one that finds a lock taken has met a live rival.
WORK = f"""#!{sys.executable} -IS
import fcntl, os, sys, time

id, scratch, areas = os.environ["WB_JOB_ID"], os.environ["SCRATCH"], sys.argv[1:]
for area in areas:
    try:
        fcntl.flock(os.open(scratch + "/" + area, os.O_CREAT), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        print(id, area, file=open(scratch + "/overlaps", "a"), flush=True)
os.makedirs(areas[0], exist_ok=True)
print(id, file=open(areas[0] + "/" + id, "w"), flush=True)
print(id, areas[0] + "/" + id, file=open(scratch + "/written", "a"), flush=True)
time.sleep(0.3)
"""


class Load:
    def __init__(self, world):
        self.world, self.end = world, time.monotonic() + SECONDS
        self.calls, self.faults, self.jobs, self.results, self.delivered = [], [], [], {}, set()

    def call(self, *argv, allowed="", stdin=""):
        """The record that a tool prints. Any error but the allowed ones is a fault."""
        options = {"cwd": self.world.repo, "env": self.world.env, "capture_output": True, "text": True, "timeout": 900}
        done = subprocess.run(argv, input=stdin, **options)
        (record,) = records.parse(done.stdout) or [{"error": "NO_OUTPUT"}]
        verb = argv[1] if argv[0] == "wb-worktree" else argv[0]
        self.calls.append(f"{verb} {record['error']}" if "error" in record else verb)
        if record.get("error") not in (None, *allowed.split()) or "Traceback" in done.stderr:
            self.faults.append(f"{argv}: {done.stdout}{done.stderr}")
        return record

    def client(self, number):
        chance = random.Random(f"{SEED} {number}")
        while True:
            self.one_job(chance)
            if self.jobs:  # anyone's, so that verbs also meet each other on one worktree
                self.meddle(chance, chance.choice(self.jobs[-CLIENTS:]))
            if time.monotonic() > self.end:
                return

    def one_job(self, chance):
        owned = chance.sample(AREAS, chance.choice([1, 1, 2]))
        task = {"goal": "g", "command": f"exec work {' '.join(owned)}", "owned_paths": owned, "acceptance": ["true"]}
        flags = ["--from", chance.choice(["auto", "head", "working-state"]), *["--wait-lock"] * (chance.random() < 0.6)]
        id = self.call("wb-dispatch", "--task", "-", *flags, allowed="PATHS_LOCKED", stdin=json.dumps(task)).get(
            "job_id"
        )
        if not id:
            return
        self.jobs.append(id)
        if cancelled := chance.random() < 0.2:
            time.sleep(chance.random())
            self.call("wb-cancel", id)
        # gc removes the result of a job that was cancelled before it did anything.
        result = self.results[id] = self.call("wb-collect", "--wait", id, allowed="NOT_FOUND" * cancelled)
        if result.get("status") not in ("done", *["cancelled", None] * cancelled):
            self.faults.append(f"{id} ended as {result}")
        if result.get("status") == "done" and chance.random() < 0.8:
            handed = self.call("wb-worktree", "handoff", id, "--accept", "source_changed", allowed="BUSY")
            self.delivered.update([id] * handed["ok"])

    def meddle(self, chance, id):
        if chance.random() < 0.15:
            self.call("wb-worktree", "gc", "--older-than", "0")
        else:
            self.call("wb-worktree", chance.choice(["archive", "restore"]), id, allowed="BUSY NOT_FOUND")

    def user(self):
        """A commit may find the index locked by a handoff, as by any other git command."""
        for round in itertools.count():
            self.world.write("diary.txt", f"{round}\n")
            for line in ("git add -A && git commit -qm Mine", *["git gc -q"] * (round % 3 == 0)):
                done = subprocess.run(["sh", "-c", line], cwd=self.world.repo, env=self.world.env, capture_output=True)
                self.calls.append(f"user's {'gc' if 'gc' in line else 'commit'}{' failed' * bool(done.returncode)}")
                if done.returncode:
                    print(f"\n{line}: {done.stderr.decode().strip()[:300]}")
            if time.monotonic() > self.end:
                return
            time.sleep(1)

    def account_for_all_work(self):
        world = self.world
        written = dict(map(str.split, (world.scratch / "written").read_text().splitlines()))
        for id, result in self.results.items():
            assert result.get("status") != "done" or result["result"]["changed_files_git"] == [written[id]], result
        for id, name in written.items():
            if id in self.delivered:
                assert world.path(name).read_text() == f"{id}\n"
            else:
                assert f"+{id}" in self.call("wb-worktree", "review", id)["patch"], f"the work of {id} is lost"
                assert (promises.open_worktree(world, id) / name).read_text() == f"{id}\n"


def run(world):
    world.script("work", WORK)
    world.write(world.state / "config.yaml", "sandbox: 'off'\n")
    load = Load(world)
    with ThreadPoolExecutor(CLIENTS + 1) as pool:
        running = [pool.submit(load.user), *(pool.submit(load.client, number) for number in range(CLIENTS))]
    for thread in running:
        thread.result()
    checkouts.settle(world)
    print(f"\n{CLIENTS} clients, {SECONDS:g} s: {dict(sorted(collections.Counter(load.calls).items()))}")
    assert not load.faults, "\n".join(load.faults[:40])
    assert not (world.scratch / "overlaps").exists(), (world.scratch / "overlaps").read_text()
    load.account_for_all_work()
    promises.nothing_is_stuck(world)
    promises.nothing_is_stray(world)
