"""What a checkout needs beyond its tracked files: submodules, and what .worktreeinclude names."""

from __future__ import annotations

import os
import re

from wb import documents, files, names, state
from wb.errors import WbError
from wb.git import snapshot
from wb.git.run import Git, discover
from wb.git.scan import Scan
from wb.git.trees import GITLINK
from wb.names import Patterns
from wb.worktrees import checkout

INCLUDE_FILE = ".worktreeinclude"


def include_patterns(source: Git) -> list[str]:
    """The lines of .worktreeinclude, in gitignore syntax, with Windows and `./` spellings put right."""
    file = os.path.join(source.root, INCLUDE_FILE)
    try:
        with open(file, "rb") as stream:
            lines = documents.read_text(stream).splitlines()
    except FileNotFoundError:
        return []
    except (OSError, documents.Malformed) as error:
        raise WbError("INVALID_CONFIG", f"{file}: {error}", "mend the file, or remove it") from error
    return [re.sub(r"^(!?)\./", r"\1/", re.sub(r"(?<=.)\\(?![ \[\]#!?])", "/", line)) for line in lines]


def included(source: Git) -> list[str]:
    """The source's ignored files that .worktreeinclude names."""
    if not (patterns := include_patterns(source)):
        return []
    with files.scratch() as folder:
        state.write_text(f"{folder}/patterns", "\n".join(patterns) + "\n")
        named = source.fields("ls-files", "-z", "--others", "--ignored", f"--exclude-from={folder}/patterns")
    ignored = set(Scan(source).ignored) if named else set()
    ours = (path for path in named if not files.inside(os.path.join(source.root, path), state.home()))
    return [path for path in ours if snapshot.under(path, ignored) and not path.endswith("/")]


def copy_loose(source: Git, git: Git, paths: list[str], allowed: Patterns) -> tuple[list[str], list[str]]:
    """Copy files that git does not track. Returns those copied, and the secrets that were not."""
    copied, withheld = [], []
    for path in paths:
        behind_link = any(os.path.islink(os.path.join(git.root, parent)) for parent in files.parents(path))
        if names.is_secret(source.root, path) and not allowed.match(path):
            withheld.append(path)
        elif not behind_link and not files.lstat_below(git.root, path) and files.lstat_below(source.root, path):
            files.copy(os.path.join(source.root, path), os.path.join(git.root, path))
            copied.append(path)
    return copied, withheld


def populate_submodules(source: Git, git: Git, as_they_stand: bool) -> list[str]:
    """Clone each submodule from the source's own copy. Returns those that had to stay empty."""
    missing = []
    for row in git.fields("ls-files", "--stage", "-z") if checkout.has_submodules(git) else ():
        if row.startswith(GITLINK):
            meta, path = row.split("\t", 1)
            missing += [
                os.path.join(path, rest).rstrip("/")
                for rest in _clone(source, git, path, meta.split()[1], as_they_stand)
            ]
    return missing


def _clone(source: Git, git: Git, path: str, commit: str, as_it_stands: bool) -> list[str]:
    there, here = os.path.join(source.root, path), os.path.join(git.root, path)
    origin = discover(there) if os.path.lexists(f"{there}/.git") else None
    scan = Scan(origin) if origin and as_it_stands else None
    commit = (scan and scan.head) or commit
    if not origin or not os.path.isdir(here) or origin.answer("cat-file", "-e", commit) is None:
        return [""]
    local = Git(git.root, "", "", ("protocol.file.allow=always",))
    local.run("clone", "--quiet", "--no-checkout", "--origin=origin", "--template=", "--", origin.common_dir, here)
    inner = Git(here, f"{here}/.git", f"{here}/.git")
    if inner.answer("cat-file", "-e", commit) is None:  # a shallow source is not cloned whole
        return [""]
    inner.run("checkout", "--quiet", "--detach", commit)
    if url := origin.answer("config", "remote.origin.url"):
        inner.run("config", "remote.origin.url", url)
    for name in scan.paths() if scan else ():
        if scan and not files.is_folder(f"{there}/{name}") and name not in scan.nested:
            files.remove(f"{here}/{name}")
            if files.lstat_below(there, name) and not (name in scan.untracked and names.is_secret(there, name)):
                files.copy(f"{there}/{name}", f"{here}/{name}")
    return populate_submodules(origin, inner, as_it_stands)
