"""The built-in rivals. Each is declared as the user would declare their own."""
