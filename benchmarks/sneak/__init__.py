"""How well the sneak plays. `python -m benchmarks.sneak` prints each target and its verdict."""
