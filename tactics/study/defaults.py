"""Defaults that the command line shows without importing the engine."""

BATTLES = 2000
MATCH_BATTLES = 100
BUDGET = 100_000
SEED = 1
