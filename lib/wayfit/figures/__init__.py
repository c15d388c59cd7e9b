"""Figures. They draw what the tables hold and compute no statistics."""
