"""Where a sneak expects its enemies to be, round by round."""
