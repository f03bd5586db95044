"""What the engine asks of a ruleset and a combat, and what it lets them use."""
