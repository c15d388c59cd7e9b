"""The calibrated tests' verdicts, by the sign of a significant result, or 0 for none at good power."""

CANNOT_TELL = "this design cannot tell"
LINK_VERDICTS = {1: "positive link", -1: "negative link", 0: "no link found"}
DIFFERENCE_VERDICTS = {
    1: "higher in the first phase",
    -1: "lower in the first phase",
    0: "no difference found",
}

LEVEL = 0.95
"""What the profile intervals claim to cover."""
