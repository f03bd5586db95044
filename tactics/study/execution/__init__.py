"""Playing batches: chunks, workers, clusters, checkpoints and rows."""
