"""Navigation models: a softmax over a weighted sum of door features."""
