"""Whether parameters and models can be recovered from the study's design."""
