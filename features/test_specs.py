"""Binds every feature folder that needs no agent to the steps in steps/. `-m locks` selects one folder."""

from pathlib import Path

from pytest_bdd import scenarios

import steps

BOUND_ELSEWHERE = {"agents", "crashes", "dsh", "install"}

globals().update(steps.definitions())
scenarios(*sorted({path.parent.name for path in Path(__file__).parent.glob("*/*.feature")} - BOUND_ELSEWHERE))
