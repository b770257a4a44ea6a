"""The fused steps of the optimizers."""
