"""What the workflow needs around the science: fingerprints, shards and logs."""
