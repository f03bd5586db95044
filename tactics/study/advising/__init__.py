"""`tactics advise`: the ways in, and the changes that matter most."""
