"""A softmax in two levels, which spends little on rare classes."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._ops.exports import cat
from ...._tensor import Tensor
from ..container import ModuleList, Sequential
from ..linear import Linear
from ..module import Module
from ._asm_output import _ASMoutput


class AdaptiveLogSoftmaxWithLoss(Module):
    r"""A rare class :math:`y` in cluster :math:`c` has :math:`p(y) = p(c) \, p(y | c)`.

    Classes are numbered from the most frequent down. The input is ``([N,] in_features)`` and the
    target ``([N])``; the result holds each target's log-probability, and the loss.

    Args:
        in_features: The features of the input.
        n_classes: The number of classes.
        cutoffs: Where each cluster starts. Classes before the first are scored directly.
        div_value: Each cluster's projection is narrower than the last by this factor.
        head_bias: Whether the first level has a bias.

    Example:
        >>> layer = nn.AdaptiveLogSoftmaxWithLoss(16, 100, [10, 50])
        >>> layer(torch.ones(2, 16), torch.tensor([3, 70])).output.shape
        torch.Size([2])
    """

    def __init__(
        self,
        in_features: int,
        n_classes: int,
        cutoffs: Sequence[int],
        div_value: float = 4.0,
        head_bias: bool = False,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        edges = [0, *cutoffs, n_classes]
        if len(edges) < 3 or any(a >= b or a != int(a) for a, b in itertools.pairwise(edges)):
            raise ValueError(
                f"cutoffs should be rising integers from 1 to {n_classes - 1}, not {edges[1:-1]}"
            )
        self.in_features = in_features
        self.n_classes = n_classes
        self.cutoffs = edges[1:]
        self.div_value = div_value
        self.head_bias = head_bias
        self.shortlist_size = self.cutoffs[0]
        self.n_clusters = len(self.cutoffs) - 1
        self.head_size = self.shortlist_size + self.n_clusters
        self.head = Linear(in_features, self.head_size, head_bias, device, dtype)
        self.tail = ModuleList()
        for depth, (low, high) in enumerate(itertools.pairwise(self.cutoffs), 1):
            sizes = in_features, int(in_features // div_value**depth), high - low
            layers = (Linear(a, b, False, device, dtype) for a, b in itertools.pairwise(sizes))
            self.tail.append(Sequential(*layers))

    def reset_parameters(self) -> None:
        """Draws every weight afresh."""
        for layer in self.modules():
            if isinstance(layer, Linear):
                layer.reset_parameters()

    def forward(self, input_: Tensor, target_: Tensor) -> _ASMoutput:
        if target_.ndim > 1 or not input_.ndim or input_.shape[:-1] != target_.shape:
            raise RuntimeError(
                "expected an input ([N,] in_features) and a target ([N]), but got "
                f"{list(input_.shape)} and {list(target_.shape)}"
            )
        input, target = input_.reshape(-1, input_.shape[-1]), target_.reshape(-1)
        if ((target < 0) | (target >= self.n_classes)).any():
            raise RuntimeError(
                f"Target values should be in [0, {self.n_classes - 1}], but values in range "
                f"[{int(target.min())}, {int(target.max())}] were found"
            )
        in_head, output = target.clone(), input.new_zeros(len(target))
        for cluster, (low, high) in enumerate(itertools.pairwise(self.cutoffs)):
            rows = ((target >= low) & (target < high)).nonzero()[:, 0]
            if len(rows):
                in_head[rows] = self.shortlist_size + cluster
                output[rows] = _log_probability(self.tail[cluster](input[rows]), target[rows] - low)
        output = output + _log_probability(self.head(input), in_head)
        return _ASMoutput(output.reshape(target_.shape), -output.mean())

    def log_prob(self, input: Tensor) -> Tensor:
        """The ``(N, n_classes)`` log-probabilities of all the classes."""
        head = self.head(input).log_softmax(1)
        clusters = (
            tail(input).log_softmax(1) + head[:, column, None]
            for column, tail in enumerate(self.tail, self.shortlist_size)
        )
        return cat([head[:, : self.shortlist_size], *clusters], 1)

    def predict(self, input: Tensor) -> Tensor:
        """The likeliest class of each row. Clusters are scored only for rows that favour one."""
        best: Tensor = self.head(input).argmax(1)
        if (unsure := best >= self.shortlist_size).any():
            best[unsure] = self.log_prob(input[unsure]).argmax(1)
        return best


def _log_probability(logits: Tensor, classes: Tensor) -> Tensor:
    return logits.log_softmax(1).gather(1, classes[:, None])[:, 0]
