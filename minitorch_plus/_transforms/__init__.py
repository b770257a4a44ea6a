"""What is built on ``bind``: the backward pass, forward mode, batching, autocast, recording."""
