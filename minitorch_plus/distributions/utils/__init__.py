"""Tools for writing distributions."""

from ... import _exports
from ._lazy_property import lazy_property as lazy_property
from ._parameters import (
    broadcast_all as broadcast_all,
    clamp_probs as clamp_probs,
    logits_to_probs as logits_to_probs,
    probs_to_logits as probs_to_logits,
)
from ._triangles import (
    tril_matrix_to_vec as tril_matrix_to_vec,
    vec_to_tril_matrix as vec_to_tril_matrix,
)

_exports.publish(__name__)
