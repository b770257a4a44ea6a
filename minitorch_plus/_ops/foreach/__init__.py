"""Ops on whole lists of tensors."""
