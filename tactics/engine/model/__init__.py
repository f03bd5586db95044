"""The nouns of a battle: what is fixed before it, and what changes in it."""
