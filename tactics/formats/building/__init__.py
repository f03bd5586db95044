"""Specs into the board, the cast and the steps that the engine plays."""
