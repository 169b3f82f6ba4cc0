"""Binds this folder's features to the shared steps and to its own."""

from pytest_bdd import scenarios

import steps
from dsh.host_steps import *  # noqa: F403
from dsh.panel_steps import *  # noqa: F403

globals().update(steps.definitions())
scenarios("dsh")
