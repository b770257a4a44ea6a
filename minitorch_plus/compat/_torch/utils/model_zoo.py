"""For torchvision's downloads."""

from tqdm import tqdm

__all__ = ["tqdm"]
