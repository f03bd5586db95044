"""Keeping watch, searching and raising the house."""
