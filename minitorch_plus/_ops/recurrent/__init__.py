"""Recurrent layers: one op for each direction of each layer."""
