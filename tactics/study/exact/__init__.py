"""The exact odds of scenes, and the checks of what they expect."""
