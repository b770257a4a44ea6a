"""The loss layers."""

from ..linear_cross_entropy_options import LinearCrossEntropyOptions
from .bce_loss import BCELoss
from .bce_with_logits_loss import BCEWithLogitsLoss
from .cosine_embedding_loss import CosineEmbeddingLoss
from .cross_entropy_loss import CrossEntropyLoss
from .ctc_loss import CTCLoss
from .gaussian_nll_loss import GaussianNLLLoss
from .hinge_embedding_loss import HingeEmbeddingLoss
from .huber_loss import HuberLoss
from .kl_div_loss import KLDivLoss
from .l1_loss import L1Loss
from .linear_cross_entropy_loss import LinearCrossEntropyLoss
from .loss import _Loss as _Loss
from .margin_ranking_loss import MarginRankingLoss
from .mse_loss import MSELoss
from .multi_label_margin_loss import MultiLabelMarginLoss
from .multi_label_soft_margin_loss import MultiLabelSoftMarginLoss
from .multi_margin_loss import MultiMarginLoss
from .nll_loss import NLLLoss
from .poisson_nll_loss import PoissonNLLLoss
from .smooth_l1_loss import SmoothL1Loss
from .soft_margin_loss import SoftMarginLoss
from .triplet_margin_loss import TripletMarginLoss
from .triplet_margin_with_distance_loss import TripletMarginWithDistanceLoss
from .weighted_loss import _WeightedLoss as _WeightedLoss

__all__ = [
    "BCELoss",
    "BCEWithLogitsLoss",
    "CTCLoss",
    "CosineEmbeddingLoss",
    "CrossEntropyLoss",
    "GaussianNLLLoss",
    "HingeEmbeddingLoss",
    "HuberLoss",
    "KLDivLoss",
    "L1Loss",
    "LinearCrossEntropyLoss",
    "LinearCrossEntropyOptions",
    "MSELoss",
    "MarginRankingLoss",
    "MultiLabelMarginLoss",
    "MultiLabelSoftMarginLoss",
    "MultiMarginLoss",
    "NLLLoss",
    "PoissonNLLLoss",
    "SmoothL1Loss",
    "SoftMarginLoss",
    "TripletMarginLoss",
    "TripletMarginWithDistanceLoss",
]
