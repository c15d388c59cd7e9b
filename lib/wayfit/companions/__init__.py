"""What the relearning and observer studies share: checks on trials, comparison and recovery."""
