import minitorch_plus as torch


def numbers(*shape):
    """Small whole ones, whose products are exact in any order."""
    return torch.randint(-2, 3, shape).float()
