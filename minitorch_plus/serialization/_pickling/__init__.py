"""Pickles that name PyTorch's classes, written and read without PyTorch."""
