"""One HTML file and the LaTeX tables. It presents the tables of earlier stages, and computes no statistics."""
