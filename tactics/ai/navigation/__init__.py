"""Getting about, for either side."""
