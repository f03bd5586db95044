"""Each kind of file as plain, frozen values."""
