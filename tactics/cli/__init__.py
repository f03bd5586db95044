"""The command line. It parses arguments and does nothing else."""
