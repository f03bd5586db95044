"""Choosing targets, weapons and where to stand, for either side."""
