"""The scenarios that `tactics new` writes."""
