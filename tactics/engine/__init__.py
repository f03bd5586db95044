"""Dice, creatures, actions, awareness and the turn loop."""
