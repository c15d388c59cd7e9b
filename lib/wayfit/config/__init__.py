"""What a config file may say, one module for each section."""
