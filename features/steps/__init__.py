"""The vocabulary of the specs. Every module in this folder is picked up by `definitions`.

In a step, `backticks` hold a bash command line, run in the repository, and "quotes" hold text or a path. Both may
use the variables that harness/world.py lists.
"""

import importlib
import pkgutil

from pytest_bdd.steps import StepNamePrefix


def definitions(*modules):
    """The step fixtures of these modules, or of all, to be put in a test module's globals."""
    found = {}
    for module in modules or [info.name for info in pkgutil.iter_modules(__path__)]:
        for name, fixture in vars(importlib.import_module(f"{__name__}.{module}")).items():
            if name.startswith(StepNamePrefix.step_def.value):
                assert found.setdefault(name, fixture) is fixture, f"{module} defines {name} a second time"
    return found


def listed(text):
    """The items of "a, b, c"."""
    return text.split(", ") if text else []
