"""Every word and picture: tables, narration, maps and pages."""
