"""The `wayfit` command's parts: reading its arguments, and starting a study."""
