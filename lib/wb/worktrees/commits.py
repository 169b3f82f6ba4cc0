"""Commit, branch and merge: the commits that the user asks for, with their hooks, identity and signing."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Collection
from typing import Any

from wb import files, names
from wb.errors import WbError
from wb.git import blobs, refs, snapshot, trees
from wb.git.run import Git, nul_joined
from wb.git.scan import Scan
from wb.git.trees import Entry
from wb.names import Rules
from wb.worktrees import deliveries, forerunners, journal, landing
from wb.worktrees.handoff import require_same_repository
from wb.worktrees.record import Delivered, Worktree
from wb.worktrees.review import Review


def rejected(what: str, done: subprocess.CompletedProcess[bytes], hint: str) -> WbError:
    said = (done.stdout + done.stderr).decode(errors="replace").strip()[-2000:]
    return WbError("REJECTED", f"{what} did not go through: {said}", hint)


def _still_inherited(looked: Review, paths: Collection[str]) -> set[str]:
    """Those of the paths that have inherited edits which no commit has taken in yet."""
    git, baseline, tree = looked.worktree.repository, looked.worktree.baseline, looked.now["tree"]
    inherited = set(trees.diff(git, baseline["tree"], baseline["work"])).intersection(paths)
    committed = inherited.intersection(trees.diff(git, baseline["tree"], tree)) if inherited else set()
    if not committed:
        return inherited
    merged, conflicts = trees.merge(git, baseline["tree"], tree, baseline["work"])
    return (inherited - committed) | (committed.intersection(trees.diff(git, tree, merged)) - set(conflicts))


def _uncommitted(looked: Review, with_inherited: bool = False) -> tuple[dict[str, Entry], list[str]]:
    """What committing would change, and the files in which own and inherited edits cannot be told apart."""
    git, baseline, now = looked.worktree.repository, looked.worktree.baseline, looked.now
    loose = trees.news(trees.diff(git, now["tree"], now["work"]))
    inherited = set() if with_inherited else _still_inherited(looked, loose)
    wanted = {path: new for path, new in loose.items() if path not in inherited and not trees.is_gitlink(new)}
    mixed = [path for path in loose if path in inherited and path in looked.changes.files]
    if not mixed:
        return wanted, []
    merged, conflicts = trees.merge(git, baseline["work"], baseline["tree"], now["work"])
    committed = trees.find(git, now["tree"], mixed)
    wanted.update({path: new for path, new in trees.find(git, merged, mixed).items() if new != committed[path]})
    return wanted, [path for path in mixed if path in conflicts]


def commit(looked: Review, message: str, with_inherited: bool) -> dict[str, Any]:
    worktree, git, now = looked.worktree, looked.worktree.git, looked.now
    looked.require_resolved()
    wanted, entangled = _uncommitted(looked, with_inherited)
    if entangled:
        cause = "the worktree's changes build on uncommitted edits that it inherited in"
        raise landing.refusal("CONFLICT", entangled, cause, "add --with-inherited to commit both")
    if not wanted:
        raise WbError(
            "UNCOMMITTED", f"{worktree.id} has nothing of its own to commit", f"wb-worktree review {worktree.id}"
        )
    journal.require_index_free(git)
    with files.scratch() as folder:
        ours = git._replace(index_file=shutil.copy2(os.path.join(git.git_dir, "index"), folder))
        ours.run("read-tree", "--reset", "-i", trees.edit(git, now["tree"], wanted))
        worktree.chosen += [path for path in wanted if path not in looked.changes.files]
        worktree.begin("commit", tree=now["tree"])
        done = ours.as_user("commit", "--quiet", "--file=-", stdin=os.fsencode(message))
    head = finish_commit(worktree)
    if done.returncode:
        raise rejected("the commit", done, "mend what git or the hook names, then commit again")
    return {"ok": True, "id": worktree.id, "commit": head, "files": sorted(wanted)}


def finish_commit(worktree: Worktree) -> str:
    """The commit was made from an index of our own, so bring the real one level with it; safe to repeat."""
    assert worktree.pending
    git, before = worktree.git, worktree.pending["tree"]
    head = git.text("rev-parse", "HEAD")
    blobs.stage(git, trees.news(trees.diff(git, before, head)), before)
    worktree.end()
    return head


def branch(worktree: Worktree, name: str) -> None:
    git = worktree.git
    if name.startswith("-") or name in ("HEAD", "@") or git.answer("check-ref-format", f"refs/heads/{name}") is None:
        raise WbError("USAGE", f"{name!r} is not a valid branch name", "git help check-ref-format has the rules")
    if git.answer("symbolic-ref", "--quiet", "HEAD") == f"refs/heads/{name}":
        return
    for other in git.text("for-each-ref", "--format=%(refname:lstrip=2)", f"refs/heads/{name.split('/')[0]}").split():
        if landing.overlap(name, other):
            raise WbError("CONFLICT", f"there is already a branch called {other}", "choose another name")
    worktree.begin("branch", name=name)
    try:
        git.run("update-ref", f"refs/heads/{name}", "HEAD", "")
    except WbError:
        worktree.end()
        raise
    finish_branch(worktree)


def finish_branch(worktree: Worktree) -> bool:
    """Put the worktree on its new branch, if that was made; safe to repeat."""
    assert worktree.pending
    git, name = worktree.git, worktree.pending["name"]
    made = refs.tip(git, f"refs/heads/{name}") == refs.tip(git, "HEAD")
    if made:
        git.run("symbolic-ref", "HEAD", f"refs/heads/{name}")
    if made and worktree.last:
        worktree.last["branch"] = name
    worktree.end()
    return made


def _committed_secrets(looked: Review) -> list[str]:
    """Secrets that any of the commits adds, even if a later one takes them out again."""
    git, baseline = looked.worktree.repository, looked.worktree.baseline
    log = "log -z -m --format= --name-only --no-renames --diff-filter=A --no-show-signature --no-textconv".split()
    span = f"{baseline['head']}..{looked.now['head'] or baseline['head']}"
    found = [*filter(names.has_secret_name, git.fields(*log, span))]
    found += git.fields(*log, '-G(^|"private_key" *: *")-----BEGIN.*PRIVATE KEY', span)
    return [path for path, tracked in trees.find(git, baseline["index"], found).items() if not tracked]


def require_publishable(looked: Review, accept: Collection[str], all_committed: bool) -> list[str]:
    """Judge the commits themselves, since they are what leaves. Returns warnings."""
    worktree, now, git = looked.worktree, looked.now, looked.worktree.repository
    baseline = worktree.baseline
    committed = trees.diff(git, baseline["tree"], now["tree"])
    given = trees.find(git, baseline["work"], committed)
    inherited = [path for path, change in committed.items() if change.new == given[path]]
    scope = looked.scope
    outside = [p for p, change in committed.items() if scope and not scope.permits(p, not change.old and not given[p])]
    chosen = set(worktree.chosen).intersection(inherited)
    looked.require_deliverable([p for p in outside if p not in chosen], accept, _committed_secrets(looked))
    left, entangled = _uncommitted(looked)
    if now["head"] in (None, baseline["head"]) or (all_committed and (left or entangled)):
        hint = f"wb-worktree commit {worktree.id} MESSAGE"
        raise WbError(
            "UNCOMMITTED", f"the work in {worktree.id} is not committed", hint, paths=sorted({*left, *entangled})
        )
    return [f"the commits include edits inherited from the source checkout: {', '.join(inherited[:5])}"] * bool(
        inherited
    )


def merge(looked: Review, target: Git, accept: Collection[str]) -> dict[str, Any]:
    worktree, head = looked.worktree, str(looked.now["head"])
    require_same_repository(worktree, target)
    warnings = require_publishable(looked, accept, all_committed=True)
    with journal.turn(target):
        onto = _require_mergeable(target, head)
        if not deliveries.so_far(worktree, target):
            forerunners.require_in_checkout(worktree, target)
        subject = worktree.job["goal"].strip().split("\n")[0][:200] if worktree.job else f"worktree {worktree.id}"
        only_staged = looked.changes.staged.keys() & trees.diff(target, looked.now["tree"], looked.now["index"])
        whole = None if only_staged or looked.changes.sensitive or looked.changes.unrecorded else looked.token
        committed = trees.news(trees.diff(target, worktree.baseline["tree"], looked.now["tree"]))
        reached = Delivered(work=trees.news(looked.changes.files), index=committed, merged=head, branch=None, files={})
        refs.pin(target, worktree.id, {looked.now["work"]} - {looked.now["tree"]})
        worktree.begin("merge", target=target[:3], commit=head, onto=onto, token=whole, reached=reached)
        flags = "--quiet --no-ff --no-edit --commit --no-squash --no-autostash --no-overwrite-ignore".split()
        done = target.as_user("merge", *flags, "-m", f"Merge: {subject}", head)
        if not finish_merge(worktree)[0]:
            raise rejected("the merge", done, "mend what git or the hook names, then merge again")
    return {"ok": True, "id": worktree.id, "commit": target.text("rev-parse", "HEAD"), "warnings": warnings}


def _require_mergeable(target: Git, head: str) -> str:
    """Returns the target's commit."""
    scan = Scan(target)
    if not (scan.branch and scan.head):
        raise WbError("NO_BRANCH", "the target is not on a branch with a commit", "git switch BRANCH, or use handoff")
    journal.require_index_free(target)
    there = snapshot.record(target, Rules(), scan, only=scan.dirty.keys() - scan.untracked)
    edited = [*scan.staged, *scan.unmerged, *scan.intent, *trees.diff(target, there["tree"], there["work"])]
    if edited or refs.tip(target, "MERGE_HEAD"):
        hint = "commit or stash that work, or use handoff"
        raise landing.refusal("TARGET_DIRTY", edited, "the target has uncommitted work or an unfinished merge", hint)
    merged, conflicts = trees.merge_commits(target, scan.head, head)
    if conflicts:
        raise landing.conflict(conflicts)
    changes = trees.diff(target, there["tree"], merged)
    landing.require_room(
        target, scan, {path: change for path, change in changes.items() if not change.old or not change.new}
    )
    return scan.head


def finish_merge(worktree: Worktree) -> tuple[bool, list[str]]:
    """Record a merge that went through, or take back one that stopped half way. It is never tried again.

    Also lists the files that have been edited since, and were left.
    """
    assert worktree.pending
    target, head, onto = Git(*worktree.pending["target"]), worktree.pending["commit"], worktree.pending["onto"]
    merged, left = target.answer("merge-base", "--is-ancestor", head, "HEAD") is not None, []
    under_way = refs.tip(target, "MERGE_HEAD")
    if under_way == head and (merged or target.attempt("merge", "--abort").returncode):
        target.run("merge", "--quit")
    if merged:
        worktree.delivered, worktree.deliveries[target.root] = worktree.pending["token"], worktree.pending["reached"]
    elif under_way in (None, head) and refs.tip(target, "HEAD") == onto:
        left = _take_out(target, trees.diff(target, onto, trees.merge_commits(target, onto, head)[0]), onto)
    worktree.end()
    return merged, left


def _take_out(target: Git, changes: dict[str, trees.Change], onto: str) -> list[str]:
    """Git that dies or fills the disk while it writes a merge leaves the files as far as it got, and no MERGE_HEAD."""
    changes = {path: change for path, change in changes.items() if not trees.is_gitlink(*change)}
    scan = Scan(target, changes)
    staged = {path: change.old for path, change in changes.items() if scan.staged.get(path, change.old) == change.new}
    blobs.stage(target, staged, onto)
    suspects = {p: change for p, change in changes.items() if p in staged or p in scan.dirty or not change.old}
    with files.scratch() as folder:
        for side, entries in ("old", {p: c.old for p, c in suspects.items()}), ("new", trees.news(suspects)):
            blobs.write_out(target, entries, f"{folder}/{side}")
        found = {path: _content(target.root, path) for path in suspects}
        differing = [path for path in suspects if found[path] != _content(f"{folder}/old", path)]
        written = [p for p in differing if (_content(f"{folder}/new", p) or b"").startswith(found[p] or b"")]
    for path in written:
        if found[path] is not None:
            os.unlink(os.path.join(target.root, path))
            files.prune_parents(target.root, path)
    if back := [path for path in written if changes[path].old]:
        target.run("checkout-index", "--index", "-z", "--stdin", stdin=nul_joined(back))
    return sorted({*differing} - {*written})


def _content(root: str, path: str) -> bytes | None:
    file = os.path.join(root, path)
    if not files.lstat_below(root, path) or files.is_folder(file):
        return None
    if os.path.islink(file):
        return os.fsencode(os.readlink(file))
    with open(file, "rb") as stream:
        return stream.read()
