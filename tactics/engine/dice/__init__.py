"""Seeded dice, dice that take every outcome in turn, and the odds of a d20."""
