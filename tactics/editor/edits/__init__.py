"""What a click or a form does to a scenario's values."""
