"""What any ruleset must pass."""
