"""An environment in which a worktree's tests run on the worktree's code."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from wb import files, state

_SEARCH_PATHS = ("PATH", "PYTHONPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB", "CLASSPATH", "LD_LIBRARY_PATH")
_SHIM = os.path.join(os.path.dirname(os.path.abspath(__file__)), "redirect")
_BYPASS = (
    r"(?i:python)[\d.)}]*\s+(-\w+\s+)*-\w*[IE]|PYTHONPATH\s*:?=(?!\s*\S*\$[{(]?PYTHONPATH)|\benv\s+-i\b"
    r"|(unset|unexport|-u)\s+PYTHONPATH"
)
_RECIPES = {
    "make": ("GNUmakefile", "makefile", "Makefile"),
    "just": ("justfile",),
    **dict.fromkeys(("npm", "pnpm", "yarn"), ("package.json",)),
}
_LONGEST_SCRIPT = 1 << 20
_PATH_END = r"[^\s'\";&|:)]"


def redirected(env: dict[str, str], source: str, root: str, notes: str) -> dict[str, str]:
    """Search paths moved from the source checkout to the worktree. `notes` is a file for imports that cannot be."""

    def moved(entry: str) -> str:
        real = os.path.realpath(entry) if os.path.isabs(entry) else ""
        twin = root + real[len(source) :]
        return twin if files.inside(real, source) and os.path.exists(twin) else entry

    paths = {name: os.pathsep.join(map(moved, env[name].split(os.pathsep))) for name in _SEARCH_PATHS if env.get(name)}
    paths["PYTHONPATH"] = os.pathsep.join(filter(None, (_SHIM, paths.get("PYTHONPATH"))))
    return {**env, **paths, **_variables(source, root, notes)}


def _variables(source: str, root: str, notes: str) -> dict[str, str]:
    return {"WB_SOURCE": source, "WB_WORKTREE": root, "WB_WRONG_CODE": notes}


def editable_installs(source: str, commands: list[str]) -> list[str]:
    """The .pth files that lead a Python within these commands' reach to the source checkout."""
    import glob

    folders = [*os.environ.get("PATH", "").split(os.pathsep), *re.findall(r"(/\S+/bin)/", " ".join(commands))]
    prefixes = {*map(os.path.dirname, folders), os.environ.get("VIRTUAL_ENV", ""), os.path.expanduser("~/.local")}
    found = set()
    for prefix in filter(None, {*prefixes, f"{source}/.venv", f"{source}/venv"}):
        for file in glob.glob(f"{glob.escape(prefix)}/lib/python*/*-packages/*.pth"):
            text = state.read_text(file) if os.access(file, os.R_OK) else ""
            hooks = (f"{os.path.dirname(file)}/{name}.py" for name in re.findall(r"import (\w*editable\w*)", text))
            if source in text or any(source in state.read_text(hook) for hook in hooks):
                found.add(os.path.realpath(file))
    return sorted(found)


def with_redirect(install: str, source: str, root: str, notes: str) -> str:
    """The text of a .pth file that also loads the redirect, whatever has become of Python's flags and environment."""
    shim = os.path.join(_SHIM, "sitecustomize.py")
    load = f"exec(open({shim!a}, 'rb').read() + b'install()', {{'__name__': 'wb_redirect'}})"
    return f"{state.read_text(install)}\nimport os; os.environ.update({_variables(source, root, notes)!a}); {load}\n"


def wrong_code(commands: list[tuple[str, str]], source: str, root: str, notes: str, installs: list[str]) -> str | None:
    """Why these commands may have tested the source checkout, if they may. `installs` are moved only by PYTHONPATH."""
    if imported := state.read_text(notes).split("\n")[0]:
        return f"Python imported {imported} from the source checkout, because the worktree has no such file"
    for command, cwd in commands:
        text = _expanded(command)
        spelled = re.findall(rf"{re.escape(source)}(?:/{_PATH_END}*|(?!{_PATH_END}))", text)
        for path in (*spelled, *map(os.path.realpath, re.findall(rf"(?<![\w./-])/{_PATH_END}*", text))):
            if files.inside(path, source) and os.path.exists(root + path[len(source) :]):
                return f"{command!r} names {path} in the source checkout; use a relative path"
        if installs and any(re.search(_BYPASS, script) for script in (command, *_scripts(command, cwd))):
            return f"{command!r} drops PYTHONPATH, so {installs[0]} may have led Python to the source checkout"
    return None


def _scripts(command: str, cwd: str) -> Iterator[str]:
    """The text of each file that a command names, or that a task runner in it reads."""
    for word in set(re.findall(r"[\w./-]+", command)):
        for file in (os.path.join(cwd, name) for name in _RECIPES.get(word, (word,))):
            if os.path.isfile(file) and os.access(file, os.R_OK) and os.path.getsize(file) < _LONGEST_SCRIPT:
                yield state.read_text(file)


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
