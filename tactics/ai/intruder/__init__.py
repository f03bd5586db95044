"""Getting in and out unfound."""
