"""A part has a title for a docstring, and a `measure` that yields figures."""
