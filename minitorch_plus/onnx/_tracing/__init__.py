"""Runs a model on tensors that have no values, and builds the graph of what it does."""
