"""Delegate coding work to a headless agent and get back proof."""

__version__ = "0.1.0"
