"""A factor given as a function."""

from __future__ import annotations

from ._by_function import ByFunction
from ._groups import Rate


class MultiplicativeLR(ByFunction):
    r"""In each epoch after the first, the rate is multiplied by ``lr_lambda(epoch)``.

    .. math::

        \eta_t = \eta_{t-1} \, \text{lr\_lambda}(t)

    Args:
        lr_lambda: A function of the epoch, or a list with one for each group.

    Example:
        >>> from minitorch_plus.optim.lr_scheduler import MultiplicativeLR
        >>> optimizer = torch.optim.SGD([torch.ones(1)], lr=1.0)
        >>> scheduler = MultiplicativeLR(optimizer, lambda epoch: 0.99 if epoch < 25 else 0.9)
        >>> rates = []
        >>> for epoch in range(50):
        ...     rates.append(scheduler.get_last_lr()[0])
        ...     optimizer.step()
        ...     scheduler.step()
        >>> [round(rate, 3) for rate in rates[::10]]
        [1.0, 0.904, 0.818, 0.418, 0.146]
    """

    def get_lr(self) -> list[Rate]:
        if self._is_initial or self.last_epoch == 0:
            return self._scaled(1)
        pairs = zip(self._scaled(1), self.lr_lambdas, strict=True)
        return [lr * factor(self.last_epoch) for lr, factor in pairs]
