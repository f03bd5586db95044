"""Batches set side by side: by ruleset, by setting, by script and against a baseline."""
