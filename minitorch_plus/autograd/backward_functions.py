"""The derivatives that some ops use themselves, for hand-written backward passes.

Each takes the gradient of the op's result first. ``attention_forward`` returns the result with the
``logsumexp`` of each row of scores, and ``attention_backward`` takes both.
"""

from .._ops.activation.sigmoidal import tanh_backward
from .._ops.activation.smooth import softplus_backward
from .._ops.attention.scaled_dot_product import attention_backward, attention_forward
from .._ops.loss.mse_loss import mse_loss_backward
from .._ops.loss.smooth_l1_loss import smooth_l1_loss_backward
from .._ops.sparse.to_dense import to_dense_backward

__all__ = [
    "attention_backward",
    "attention_forward",
    "mse_loss_backward",
    "smooth_l1_loss_backward",
    "softplus_backward",
    "tanh_backward",
    "to_dense_backward",
]
