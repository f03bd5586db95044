"""Spells that have been cast: their areas, their hold on creatures, and their ends."""
