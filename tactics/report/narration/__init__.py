"""A battle's events in words, for the GM and for each creature."""
