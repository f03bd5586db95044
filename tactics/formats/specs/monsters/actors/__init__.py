"""Actors that Foundry exports from its dnd5e system: characters and NPCs."""
