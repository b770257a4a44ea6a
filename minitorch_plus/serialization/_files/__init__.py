"""Moves bytes between files and memory, whatever their format."""
