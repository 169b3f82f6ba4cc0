"""What holds for a worktree whatever has happened in it, or in its source. SPEC_EXAMPLES sets how many are tried."""

import os
from contextlib import contextmanager

import pytest
from histories import BEYOND_GIT, COMMITS, EDITS, FILES, TAMPERING, history, play, seeded
from hypothesis import event, given
from hypothesis import strategies as st

from harness import checkouts
from harness.world import World

WORK = history(EDITS, COMMITS, least=5, most=14)
SOME_WORK = history(EDITS, COMMITS, least=0, most=7)
MEANWHILE = history(EDITS, COMMITS, least=1, most=5)
# What the worktree and then the target do, so that a handoff has to be refused.
CLASHES = [
    ("echo theirs > z", "echo mine > z"),
    ("echo theirs > z.log; git add -f z.log", "echo mine > z.log"),
    ("echo theirs > z", "echo mine > z; git add z; git commit -qm mine z"),
]


@pytest.fixture
def new_world(tmp_path_factory, system_tools):
    @contextmanager
    def made(source_history):
        with World(tmp_path_factory.mktemp("world"), system_tools) as world:
            world.repository(FILES)
            play(world, source_history, world.repo)
            yield world

    return made


def create(world, script=""):
    path = world.path(world.must("wb-worktree create").record["path"])
    play(world, script, path)
    return path


def state_of(world):
    files, rows = world.fingerprint()
    return files, [row for row in rows if b"\t" not in row], checkouts.staging(world, world.repo)


@seeded
@given(source=WORK)
def test_create_reproduces_the_source(new_world, source):
    with new_world(source) as world:
        before = state_of(world)
        worktree = create(world)
        assert state_of(world) == before
        assert world.files(worktree) == world.files()
        assert checkouts.staging(world, worktree) == checkouts.staging(world, world.repo)
        assert world.must("wb-worktree release $JOB").record["state"] == "released"


@seeded
@given(source=SOME_WORK, work=history(EDITS, COMMITS, BEYOND_GIT, least=6, most=16))
def test_archive_then_restore_is_the_identity(new_world, source, work):
    with new_world(source) as world:
        worktree = create(world, work)
        before = checkouts.whole(world, worktree)
        world.must("wb-worktree archive $JOB")
        checkouts.settle(world)
        assert not worktree.exists()
        world.must("git reflog expire --expire=now --all; git gc -q --prune=now; wb-worktree restore $JOB")
        assert checkouts.whole(world, worktree) == before


@seeded
@given(source=SOME_WORK, work=WORK)
def test_handoff_gives_the_source_the_worktrees_files_and_undo_takes_them_back(new_world, source, work):
    with new_world(source) as world:
        wanted = world.files(create(world, work))
        before, head = state_of(world), world.git("rev-parse", "HEAD")
        delivered = world.must("wb-worktree handoff $JOB").record["delivered"]
        assert (world.files(), world.git("rev-parse", "HEAD")) == (wanted, head)
        if delivered:
            world.must("wb-worktree undo $JOB")
        assert state_of(world) == before


def hand_off_and_take_back(world, work, meanwhile, flag):
    """Whether it is refused or undone, the target ends as it began. Returns the handoff's record."""
    worktree = create(world, work)
    play(world, meanwhile, world.repo)
    before, index = state_of(world), world.path(".git/index").read_bytes()
    own = checkouts.whole(world, worktree)
    record = world.run(f"wb-worktree handoff $JOB {flag}").record
    event(record.get("error", "delivered"))
    if not record["ok"]:
        assert record["error"] in ("TARGET_DIRTY", "CONFLICT"), world.last
        assert (world.path(".git/index").read_bytes(), checkouts.whole(world, worktree)) == (index, own)
    elif record["delivered"]:
        world.must("wb-worktree undo $JOB")
    assert state_of(world) == before
    return record


@seeded
@given(source=SOME_WORK, work=WORK, meanwhile=MEANWHILE)
def test_handoff_then_undo_is_the_identity_in_a_target_that_has_changed(new_world, source, work, meanwhile):
    with new_world(source) as world:
        hand_off_and_take_back(world, work, meanwhile, "--three-way")


@seeded
@given(source=SOME_WORK, work=WORK, meanwhile=MEANWHILE, clash=st.sampled_from(CLASHES))
def test_a_refused_handoff_changes_nothing(new_world, source, work, meanwhile, clash):
    with new_world(source) as world:
        assert not hand_off_and_take_back(world, f"{work}\n{clash[0]}", f"{meanwhile}\n{clash[1]}", "")["ok"]


@seeded
@given(abuse=history(EDITS[:8], COMMITS, BEYOND_GIT, TAMPERING, least=8, most=20), meanwhile=SOME_WORK)
def test_a_recycled_checkout_equals_a_new_one(new_world, abuse, meanwhile):
    def everything(path):
        own_state = "git config --list; git for-each-ref refs/worktree refs/bisect; ls $(git rev-parse --git-dir)"
        links = {name: os.lstat(path / name).st_nlink for name in world.files(path)}
        backdated = [name for name in links if os.lstat(path / name).st_mtime < world.home.stat().st_mtime]
        return (
            checkouts.whole(world, path),
            checkouts.ask(world, path, own_state),
            path.stat().st_mode,
            links,
            backdated,
        )

    with new_world("") as world:
        checkouts.need_room(world)
        create(world, abuse)
        world.must("wb-worktree discard $JOB confirm")
        checkouts.settle(world)
        play(world, meanwhile, world.repo)
        assert len(list(world.state.glob("spares/*"))) == 1
        recycled = create(world)
        assert not any(world.state.glob("spares/*"))
        assert everything(recycled) == everything(create(world))
