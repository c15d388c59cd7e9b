"""The numba groundwork under the models: caching, and arithmetic on eight numbers at once."""
