"""Between a model's parameters and one vector."""

from collections.abc import Iterable

from ..._ops.exports import cat
from ..._tensor import Tensor


def parameters_to_vector(parameters: Iterable[Tensor]) -> Tensor:
    """All the parameters' elements, end to end."""
    return cat([parameter.reshape(-1) for parameter in parameters])


def vector_to_parameters(vec: Tensor, parameters: Iterable[Tensor]) -> None:
    """Makes each parameter a piece of the vector, whose memory it then shares."""
    if not isinstance(vec, Tensor):
        raise TypeError(f"expected a Tensor, but got: {type(vec).__name__}")
    listed, start = list(parameters), 0
    if (needed := sum(parameter.numel() for parameter in listed)) > len(vec):
        raise RuntimeError(f"the vector has {len(vec)} elements, but the parameters need {needed}")
    for parameter in listed:
        parameter.data = vec[start : start + parameter.numel()].view(parameter.shape).data
        start += parameter.numel()
