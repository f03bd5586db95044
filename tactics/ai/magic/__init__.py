"""Choosing spells by what their effects are worth, for either side."""
