"""The loss layers."""

from .... import _exports
from ..linear_cross_entropy_options import LinearCrossEntropyOptions as LinearCrossEntropyOptions
from .bce_loss import BCELoss as BCELoss
from .bce_with_logits_loss import BCEWithLogitsLoss as BCEWithLogitsLoss
from .cosine_embedding_loss import CosineEmbeddingLoss as CosineEmbeddingLoss
from .cross_entropy_loss import CrossEntropyLoss as CrossEntropyLoss
from .ctc_loss import CTCLoss as CTCLoss
from .gaussian_nll_loss import GaussianNLLLoss as GaussianNLLLoss
from .hinge_embedding_loss import HingeEmbeddingLoss as HingeEmbeddingLoss
from .huber_loss import HuberLoss as HuberLoss
from .kl_div_loss import KLDivLoss as KLDivLoss
from .l1_loss import L1Loss as L1Loss
from .linear_cross_entropy_loss import LinearCrossEntropyLoss as LinearCrossEntropyLoss
from .loss import _Loss as _Loss
from .margin_ranking_loss import MarginRankingLoss as MarginRankingLoss
from .mse_loss import MSELoss as MSELoss
from .multi_label_margin_loss import MultiLabelMarginLoss as MultiLabelMarginLoss
from .multi_label_soft_margin_loss import MultiLabelSoftMarginLoss as MultiLabelSoftMarginLoss
from .multi_margin_loss import MultiMarginLoss as MultiMarginLoss
from .nll_loss import NLLLoss as NLLLoss
from .poisson_nll_loss import PoissonNLLLoss as PoissonNLLLoss
from .smooth_l1_loss import SmoothL1Loss as SmoothL1Loss
from .soft_margin_loss import SoftMarginLoss as SoftMarginLoss
from .triplet_margin_loss import TripletMarginLoss as TripletMarginLoss
from .triplet_margin_with_distance_loss import (
    TripletMarginWithDistanceLoss as TripletMarginWithDistanceLoss,
)
from .weighted_loss import _WeightedLoss as _WeightedLoss

_exports.publish(__name__)
