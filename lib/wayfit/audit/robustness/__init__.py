"""Whether the findings survive other choices of method."""
