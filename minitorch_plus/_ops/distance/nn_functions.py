"""What this family adds to ``nn.functional``."""

from .all_pairs import pdist
from .row_by_row import cosine_similarity, normalize, pairwise_distance

__all__ = ["cosine_similarity", "normalize", "pairwise_distance", "pdist"]
