"""Searching scripts' weights."""
