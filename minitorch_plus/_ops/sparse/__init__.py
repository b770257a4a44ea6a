"""Sparse tensors of every layout. Each is held as coordinates and values."""
