"""Batches of battles, and the statistics of their results."""
