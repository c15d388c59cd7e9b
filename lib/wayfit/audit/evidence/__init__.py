"""Which strategies the participants use: what held-out prediction loses without each."""
