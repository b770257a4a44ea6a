"""Dtypes, devices, storage and per-thread state. Nothing here knows of ops."""
