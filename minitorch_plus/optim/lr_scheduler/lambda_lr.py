"""A schedule given as a function."""

from __future__ import annotations

from ._by_function import ByFunction
from ._groups import Rate


class LambdaLR(ByFunction):
    """The rate is the initial one times ``lr_lambda(epoch)``.

    Args:
        lr_lambda: A function of the epoch, or a list with one for each group.

    Example:
        >>> from minitorch_plus.optim.lr_scheduler import LambdaLR
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = LambdaLR(optimizer, lambda epoch: min((epoch + 1) / 10, 10 / (epoch + 1)))
        >>> rates = []
        >>> for epoch in range(50):
        ...     rates.append(scheduler.get_last_lr()[0])
        ...     optimizer.step()
        ...     scheduler.step()
        >>> [round(rate, 3) for rate in rates[::10]]
        [0.1, 0.909, 0.476, 0.323, 0.244]
    """

    def get_lr(self) -> list[Rate]:
        pairs = zip(self.base_lrs, self.lr_lambdas, strict=True)
        return [lr * factor(self.last_epoch) for lr, factor in pairs]
