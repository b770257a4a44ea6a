"""Storages, and the typed tensor classes."""
