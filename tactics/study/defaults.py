"""Defaults that the command line shows without importing the engine."""

BATTLES = 2000
SEED = 1
