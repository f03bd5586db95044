"""A map as it stands before the battle."""
