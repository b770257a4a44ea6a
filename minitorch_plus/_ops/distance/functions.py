"""What this family adds to the package's top level."""

from .all_pairs import cdist, pdist
from .row_by_row import cosine_similarity, pairwise_distance

__all__ = ["cdist", "cosine_similarity", "pairwise_distance", "pdist"]
