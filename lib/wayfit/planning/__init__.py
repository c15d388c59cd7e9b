"""Recovery and power for other sizes of study."""
