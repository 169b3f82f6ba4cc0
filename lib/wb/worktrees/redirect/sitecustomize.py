"""Loaded by every Python that a job starts: imports that would come from the source checkout come from the worktree.

That covers every style of editable install, in any environment. It runs in the user's interpreters, so it needs
nothing but Python 3.7.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SOURCE = os.environ.get("WB_SOURCE", "")
WORKTREE = os.environ.get("WB_WORKTREE", "")


def _within(path: str, folder: str) -> bool:
    return (path + "/").startswith(folder + "/")


def _twin(path: str) -> str | None:
    """The worktree's counterpart of a path to the source's own code."""
    real = os.path.realpath(path) if os.path.isabs(path) else ""
    if not _within(real, SOURCE) or _within(real, WORKTREE) or "-packages/" in real + "/":
        return None
    prefixes = {os.path.realpath(prefix) for prefix in (sys.prefix, sys.base_prefix)}
    if any(_within(real, prefix) for prefix in prefixes if prefix.startswith(SOURCE + "/")):
        return None
    return WORKTREE + real[len(SOURCE) :]


class _Redirect:
    """Lets the other finders answer, and moves their answer to the worktree."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        later: list[Any] = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (finder.find_spec(name, path, target) for finder in later if hasattr(finder, "find_spec"))
        spec: ModuleSpec | None = next(filter(None, specs), None)
        twin = _twin(spec.origin) if spec and spec.origin else None
        if not spec or not twin:
            return spec
        if not os.path.exists(twin):
            with open(os.environ["WB_WRONG_CODE"], "a") as note:
                print(spec.origin, file=note)
            return spec
        from importlib.util import spec_from_file_location

        return spec_from_file_location(name, twin)


def _load_hidden_sitecustomize() -> None:
    here = os.path.dirname(__file__)
    spec = PathFinder.find_spec("sitecustomize", [entry for entry in sys.path if entry != here])
    if spec and spec.loader:
        from importlib.util import module_from_spec

        spec.loader.exec_module(module_from_spec(spec))


def install() -> None:
    sys.path[:] = [_twin(entry) or entry for entry in sys.path]
    if not any(type(finder).__name__ == _Redirect.__name__ for finder in sys.meta_path):
        sys.meta_path.insert(0, _Redirect())


if SOURCE and WORKTREE and __name__ == "sitecustomize":
    install()
    _load_hidden_sitecustomize()
