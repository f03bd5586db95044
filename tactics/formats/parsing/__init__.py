"""Text into checked values, and refusals that name the file, the place and the cause."""
