"""`tactics edit`: a scenario in the browser. Its text is the one source of truth."""
