"""An environment in which a worktree's tests run on the worktree's code."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress

from wb import files, state

_SEARCH_PATHS = ("PATH", "PYTHONPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB", "CLASSPATH", "LD_LIBRARY_PATH")
_SHIM = os.path.join(os.path.dirname(os.path.abspath(__file__)), "redirect")
_BYPASS = r"python[\d.]*\s+(-\w+\s+)*-\w*[IE]|PYTHONPATH=(?!\S*\$\{?PYTHONPATH)|\benv\s+-i\b|(unset|-u)\s+PYTHONPATH"


def redirected(env: dict[str, str], source: str, root: str, notes: str) -> dict[str, str]:
    """Search paths moved from the source checkout to the worktree. `notes` is a file for imports that cannot be."""

    def moved(entry: str) -> str:
        real = os.path.realpath(entry) if os.path.isabs(entry) else ""
        twin = root + real[len(source) :]
        return twin if files.inside(real, source) and os.path.exists(twin) else entry

    paths = {name: os.pathsep.join(map(moved, env[name].split(os.pathsep))) for name in _SEARCH_PATHS if env.get(name)}
    paths["PYTHONPATH"] = os.pathsep.join(filter(None, (_SHIM, paths.get("PYTHONPATH"))))
    return {**env, **paths, "WB_SOURCE": source, "WB_WORKTREE": root, "WB_WRONG_CODE": notes}


def wrong_code(commands: list[str], source: str, root: str, notes: str) -> str | None:
    """Why these commands may have tested the source checkout, if they may."""
    if imported := state.read_text(notes).split("\n")[0]:
        return f"Python imported {imported} from the source checkout, because the worktree has no such file"
    for command in commands:
        for rest in re.findall(re.escape(source) + r"(/[^\s'\";&|:)]*|(?![^\s'\";&|:)]))", _expanded(command)):
            if os.path.exists(root + rest):
                return f"{command!r} names {source}{rest} in the source checkout; use a relative path"
        if re.search(_BYPASS, command) and (install := _editable_install(source, command)):
            return f"{command!r} drops PYTHONPATH, so {install} may have led Python to the source checkout"
    return None


def _expanded(command: str) -> str:
    """With `~` and inherited variables spelled out, apart from those that a command in a worktree gets anew."""
    known = {name: value for name, value in os.environ.items() if name not in (*_SEARCH_PATHS, "PWD", "OLDPWD")}
    command = re.sub(r"(?<![^\s=])~(?=/)", "${HOME}", command)
    return re.sub(r"\$\{?(\w+)\}?", lambda match: known.get(match[1], match[0]), command)


def drop_bytecode(root: str, changed: Iterable[str]) -> None:
    """Python trusts its cache for a file of the same size and second, so a quick edit can go untested."""
    stale: dict[str, set[str]] = {}
    for path in changed:
        folder, name = os.path.split(path)
        if name.endswith(".py"):
            stale.setdefault(os.path.join(root, folder, "__pycache__"), set()).add(name.partition(".")[0])
    for cache, modules in stale.items():
        with suppress(OSError):
            for name in os.listdir(cache):
                if name.partition(".")[0] in modules:
                    os.unlink(os.path.join(cache, name))


def _editable_install(source: str, command: str) -> str | None:
    import glob

    folders = [*os.environ.get("PATH", "").split(os.pathsep), *re.findall(r"(/\S+/bin)/", command)]
    prefixes = {*map(os.path.dirname, folders), os.environ.get("VIRTUAL_ENV", ""), os.path.expanduser("~/.local")}
    for prefix in sorted(filter(None, prefixes)):
        for pattern in ("*.pth", "*editable*.py"):
            for file in glob.glob(f"{glob.escape(prefix)}/lib/python*/*-packages/{pattern}"):
                if source in state.read_text(file):
                    return file
    return None
