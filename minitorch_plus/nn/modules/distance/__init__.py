"""The distance layers."""

from .cosine_similarity import CosineSimilarity
from .pairwise_distance import PairwiseDistance

__all__ = ["CosineSimilarity", "PairwiseDistance"]
