"""The battles behind the page, which other processes play."""
