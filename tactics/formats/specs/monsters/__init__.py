"""Stat blocks from other programs and from print, each turned into one kind of record."""
