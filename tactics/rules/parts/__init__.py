"""The clauses that rulesets are made of. `part.py` says what one is."""
