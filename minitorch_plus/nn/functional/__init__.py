"""The layers' computations, as functions that hold no state."""

from ... import _exports
from ..._dispatch.overriding.presentation import stand_ins as _stand_ins
from ..._ops.activation.gated import gelu as gelu, mish as mish, silu as silu
from ..._ops.activation.glu import glu as glu
from ..._ops.activation.hard import (
    hardsigmoid as hardsigmoid,
    hardswish as hardswish,
    hardtanh as hardtanh,
    hardtanh_ as hardtanh_,
    relu6 as relu6,
)
from ..._ops.activation.rectifiers import (
    leaky_relu as leaky_relu,
    leaky_relu_ as leaky_relu_,
    prelu as prelu,
    relu as relu,
    relu_ as relu_,
    rrelu as rrelu,
    rrelu_ as rrelu_,
    threshold as threshold,
    threshold_ as threshold_,
)
from ..._ops.activation.shrinkage import (
    hardshrink as hardshrink,
    softshrink as softshrink,
    tanhshrink as tanhshrink,
)
from ..._ops.activation.sigmoidal import sigmoid as sigmoid, softsign as softsign, tanh as tanh
from ..._ops.activation.smooth import (
    celu as celu,
    celu_ as celu_,
    elu as elu,
    elu_ as elu_,
    logsigmoid as logsigmoid,
    selu as selu,
    selu_ as selu_,
    softplus as softplus,
)
from ..._ops.attention.multi_head import (
    multi_head_attention_forward as multi_head_attention_forward,
)
from ..._ops.attention.scaled_dot_product import (
    scaled_dot_product_attention as scaled_dot_product_attention,
)
from ..._ops.convolution.convolve import (
    conv1d as conv1d,
    conv2d as conv2d,
    conv3d as conv3d,
    conv_transpose1d as conv_transpose1d,
    conv_transpose2d as conv_transpose2d,
    conv_transpose3d as conv_transpose3d,
)
from ..._ops.distance.all_pairs import pdist as pdist
from ..._ops.distance.row_by_row import (
    cosine_similarity as cosine_similarity,
    normalize as normalize,
    pairwise_distance as pairwise_distance,
)
from ..._ops.dropout.dropout import (
    alpha_dropout as alpha_dropout,
    dropout as dropout,
    dropout1d as dropout1d,
    dropout2d as dropout2d,
    dropout3d as dropout3d,
    feature_alpha_dropout as feature_alpha_dropout,
)
from ..._ops.embedding.embedding import embedding as embedding
from ..._ops.embedding.embedding_bag import embedding_bag as embedding_bag
from ..._ops.embedding.one_hot import one_hot as one_hot
from ..._ops.loss.binary_cross_entropy import (
    binary_cross_entropy as binary_cross_entropy,
    binary_cross_entropy_with_logits as binary_cross_entropy_with_logits,
    multilabel_soft_margin_loss as multilabel_soft_margin_loss,
    soft_margin_loss as soft_margin_loss,
)
from ..._ops.loss.cross_entropy import cross_entropy as cross_entropy
from ..._ops.loss.ctc_loss import ctc_loss as ctc_loss
from ..._ops.loss.embedding import (
    cosine_embedding_loss as cosine_embedding_loss,
    hinge_embedding_loss as hinge_embedding_loss,
    margin_ranking_loss as margin_ranking_loss,
    triplet_margin_loss as triplet_margin_loss,
    triplet_margin_with_distance_loss as triplet_margin_with_distance_loss,
)
from ..._ops.loss.hinge import (
    multi_margin_loss as multi_margin_loss,
    multilabel_margin_loss as multilabel_margin_loss,
)
from ..._ops.loss.likelihood import (
    gaussian_nll_loss as gaussian_nll_loss,
    kl_div as kl_div,
    poisson_nll_loss as poisson_nll_loss,
)
from ..._ops.loss.linear_cross_entropy import linear_cross_entropy as linear_cross_entropy
from ..._ops.loss.mse_loss import mse_loss as mse_loss
from ..._ops.loss.nll_loss import nll_loss as nll_loss
from ..._ops.loss.smooth_l1_loss import (
    huber_loss as huber_loss,
    l1_loss as l1_loss,
    smooth_l1_loss as smooth_l1_loss,
)
from ..._ops.normalization.batch_norm import batch_norm as batch_norm
from ..._ops.normalization.group_norm import group_norm as group_norm
from ..._ops.normalization.instance_norm import instance_norm as instance_norm
from ..._ops.normalization.layer_norm import layer_norm as layer_norm, rms_norm as rms_norm
from ..._ops.normalization.local_response import local_response_norm as local_response_norm
from ..._ops.padding.pad import pad as pad
from ..._ops.pooling.adaptive import (
    adaptive_avg_pool1d as adaptive_avg_pool1d,
    adaptive_avg_pool2d as adaptive_avg_pool2d,
    adaptive_avg_pool3d as adaptive_avg_pool3d,
)
from ..._ops.pooling.adaptive_max import (
    adaptive_max_pool1d as adaptive_max_pool1d,
    adaptive_max_pool1d_with_indices as adaptive_max_pool1d_with_indices,
    adaptive_max_pool2d as adaptive_max_pool2d,
    adaptive_max_pool2d_with_indices as adaptive_max_pool2d_with_indices,
    adaptive_max_pool3d as adaptive_max_pool3d,
    adaptive_max_pool3d_with_indices as adaptive_max_pool3d_with_indices,
)
from ..._ops.pooling.avg_pool import (
    avg_pool1d as avg_pool1d,
    avg_pool2d as avg_pool2d,
    avg_pool3d as avg_pool3d,
)
from ..._ops.pooling.fractional import (
    fractional_max_pool2d as fractional_max_pool2d,
    fractional_max_pool2d_with_indices as fractional_max_pool2d_with_indices,
    fractional_max_pool3d as fractional_max_pool3d,
    fractional_max_pool3d_with_indices as fractional_max_pool3d_with_indices,
)
from ..._ops.pooling.lp_pool import (
    lp_pool1d as lp_pool1d,
    lp_pool2d as lp_pool2d,
    lp_pool3d as lp_pool3d,
)
from ..._ops.pooling.max_pool import (
    max_pool1d as max_pool1d,
    max_pool1d_with_indices as max_pool1d_with_indices,
    max_pool2d as max_pool2d,
    max_pool2d_with_indices as max_pool2d_with_indices,
    max_pool3d as max_pool3d,
    max_pool3d_with_indices as max_pool3d_with_indices,
)
from ..._ops.pooling.unpool import (
    max_unpool1d as max_unpool1d,
    max_unpool2d as max_unpool2d,
    max_unpool3d as max_unpool3d,
)
from ..._ops.products.linear import linear as linear
from ..._ops.products.tensor_products import bilinear as bilinear
from ..._ops.resampling.fold import fold as fold, unfold as unfold
from ..._ops.resampling.grid_sample import affine_grid as affine_grid, grid_sample as grid_sample
from ..._ops.resampling.interpolate import (
    interpolate as interpolate,
    upsample as upsample,
    upsample_bilinear as upsample_bilinear,
    upsample_nearest as upsample_nearest,
)
from ..._ops.resampling.shuffle import (
    channel_shuffle as channel_shuffle,
    native_channel_shuffle as native_channel_shuffle,
    pixel_shuffle as pixel_shuffle,
    pixel_unshuffle as pixel_unshuffle,
)
from ..._ops.softmax.variants import (
    gumbel_softmax as gumbel_softmax,
    log_softmax as log_softmax,
    softmax as softmax,
    softmin as softmin,
)
from ..._tensor import Tensor as _Tensor
from .. import grad as grad

_exports.publish(__name__)
_stand_ins.update({sigmoid: _Tensor.sigmoid, tanh: _Tensor.tanh})
