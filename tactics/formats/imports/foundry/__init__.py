"""Foundry VTT scenes, from 0.7 to 14. Versions are told by their keys, as stamps go missing."""
