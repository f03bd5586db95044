"""Squares, blockers, sight, cover, light, sound and paths."""
