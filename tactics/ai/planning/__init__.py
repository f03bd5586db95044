"""Weighing the whole way to a goal, by the ruleset's forecasts."""
