"""A private machine for each test: see world.py."""
