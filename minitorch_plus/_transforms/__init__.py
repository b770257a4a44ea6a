"""What is built on ``bind``: the backward pass, autocast and recording."""
