"""A schedule given as a function."""

from __future__ import annotations

from ._by_function import ByFunction
from ._groups import Rate


class LambdaLR(ByFunction):
    """The rate is the initial one times ``lr_lambda(epoch)``.

    Args:
        optimizer: Whose rates to set.
        lr_lambda: A function of the epoch, or a list with one for each group.
        last_epoch: The last epoch done; -1 starts afresh.

    Example:
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda epoch: 1 / (1 + epoch))
        >>> seen = []
        >>> for epoch in range(3):
        ...     seen.append(round(scheduler.get_last_lr()[0], 3))
        ...     optimizer.step()
        ...     scheduler.step()
        >>> seen
        [1.0, 0.5, 0.333]
    """

    def get_lr(self) -> list[Rate]:
        pairs = zip(self.base_lrs, self.lr_lambdas, strict=True)
        return [lr * factor(self.last_epoch) for lr, factor in pairs]
