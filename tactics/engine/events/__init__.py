"""What a battle tells its listener. Events are built only when there is one, so none is compiled.

Creatures are named by their index in the cast. The words for each event are in `report/narration`.
"""
