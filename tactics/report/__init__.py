"""What the terminal shows: tables, narration and progress."""
