"""Reports and replays as single pages. Their templates and scripts are in `page/`."""
