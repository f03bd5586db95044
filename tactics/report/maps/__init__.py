"""Maps in characters and in pictures."""
