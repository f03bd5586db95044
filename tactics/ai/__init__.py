"""Scripted agents: named behaviours, and the runner that plays a priority list of them."""
