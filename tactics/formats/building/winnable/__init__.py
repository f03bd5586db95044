"""Warnings that an objective cannot be met, however the dice fall."""
