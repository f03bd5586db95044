"""A part is a function of a `Plan`, and gives the text of the block that has its name."""
