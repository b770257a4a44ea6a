"""Sizes that stay variables while the model's Python, and this package's, computes with them."""
