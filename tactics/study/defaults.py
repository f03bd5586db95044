"""Defaults that the command line shows without importing the engine."""

BATTLES = 2000
MATCH_BATTLES = 100
ROBUST_BATTLES = 400  # at each level of play
ADVICE_BATTLES = 300  # for each figure
BUDGET = 100_000
EXPLAIN_BUDGET = 16_000  # battles, over all its batches
SEED = 1
