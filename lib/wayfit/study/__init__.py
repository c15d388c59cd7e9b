"""A navigation study: the maze, the trials and the rooms visited."""
