"""Scenario, creature and agent-script files, and the encounters built from them."""
