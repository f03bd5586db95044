"""Who comes to know what, by sight, by sound and by hearsay."""
