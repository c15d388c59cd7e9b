"""Labels, number formats and sentences. Nothing that simulates or fits imports this, so editing it refits nothing."""
