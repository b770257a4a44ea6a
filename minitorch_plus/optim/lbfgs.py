"""Limited-memory BFGS."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._ops.exports import cat, zeros_like
from .._tensor import Tensor
from ..autograd.grad_mode import enable_grad, no_grad
from ._checks import check_not_negative
from ._line_search import Trial, strong_wolfe
from ._state import Group, State, as_real
from .optimizer import Optimizer, ParamsT

__all__ = ["LBFGS"]

_LEAST_CURVATURE = 1e-10  # a pair with less would spoil the estimate, and is left out


class LBFGS(Optimizer):
    r"""A quasi-Newton method: :math:`p \gets p - t H g`, over all parameters as one vector.

    :math:`H` estimates the inverse Hessian from recent moves and the changes in the gradient that
    they caused. One ``step`` makes many moves, so it needs a closure. There is one group only.

    Args:
        params: The parameters.
        lr: The length :math:`t` of a move, or of a line search's first trial.
        max_iter: The most moves in one step.
        max_eval: The most calls of the closure in one step; by default 1.25 times ``max_iter``.
        tolerance_grad: A step ends when no element of the gradient is larger.
        tolerance_change: A step ends when the loss or the parameters change by less.
        history_size: How many moves to remember. Each takes two copies of the parameters.
        line_search_fn: ``"strong_wolfe"``, or None for moves of a fixed length.

    Example:
        >>> x = torch.zeros(2, requires_grad=True)
        >>> optimizer = torch.optim.LBFGS([x], line_search_fn="strong_wolfe")
        >>> def closure():
        ...     optimizer.zero_grad()
        ...     loss = ((x - torch.tensor([3.0, -1.0])) ** 2).sum()
        ...     loss.backward()
        ...     return loss
        >>> optimizer.step(closure).item(), x.round().tolist()
        (10.0, [3.0, -1.0])
    """

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 1,
        max_iter: int = 20,
        max_eval: int | None = None,
        tolerance_grad: float = 1e-7,
        tolerance_change: float = 1e-9,
        history_size: int = 100,
        line_search_fn: str | None = None,
    ) -> None:
        check_not_negative(lr=lr)
        defaults = {
            "lr": lr,
            "max_iter": max_iter,
            "max_eval": max_iter * 5 // 4 if max_eval is None else max_eval,
            "tolerance_grad": tolerance_grad,
            "tolerance_change": tolerance_change,
            "history_size": history_size,
            "line_search_fn": line_search_fn,
        }
        super().__init__(params, defaults)

    def add_param_group(self, param_group: Group) -> None:
        """Refuses a second group."""
        if self.param_groups:
            raise ValueError("LBFGS doesn't support per-parameter options (parameter groups)")
        super().add_param_group(param_group)

    @property
    def _params(self) -> list[Tensor]:
        params: list[Tensor] = self.param_groups[0]["params"]
        return params

    def step(self, closure: Callable[[], Any]) -> Any:  # type: ignore[override]
        """Makes up to ``max_iter`` moves, and returns the loss from before the first.

        Args:
            closure: Clears the gradients, computes the loss and its gradients, and returns it.
        """
        group, closure = self.param_groups[0], enable_grad()(closure)
        if group["line_search_fn"] not in (None, "strong_wolfe"):
            raise RuntimeError(f"only 'strong_wolfe' is supported, not {group['line_search_fn']!r}")
        state = self.state[self._params[0]]
        with no_grad():
            first_loss = closure()
            loss = float(first_loss)
            state["func_evals"] = state.get("func_evals", 0) + 1
            state.setdefault("n_iter", 0)
            self._descend(closure, loss, state, group)
        return first_loss

    def _descend(self, closure: Callable[[], Any], loss: float, state: State, group: Group) -> None:
        grad, calls, tolerance = self._flat_grad(), 1, group["tolerance_change"]
        for moves_left in reversed(range(group["max_iter"])):
            if _largest(grad) <= group["tolerance_grad"]:
                return
            direction, length = _next_direction(state, grad, group["history_size"]), group["lr"]
            if isinstance(length, Tensor):
                length = float(length)
            if state["n_iter"] == 1:  # nothing is known yet of the scale
                length *= min(1.0, 1 / (float(grad.abs().sum()) or 1))
            state.update(d=direction, t=length, prev_flat_grad=grad, prev_loss=loss)
            slope = float(grad.dot(direction))
            if slope > -tolerance:
                return
            if group["line_search_fn"]:
                origin, budget = Trial(0.0, loss, slope, grad), group["max_eval"] - calls
                found, spent = self._search(closure, direction, origin, length, budget)
                state["t"], loss, _, grad = found
            else:
                self._move(direction, length)
                if not moves_left:  # the next step starts by calling the closure anyway
                    return
                loss, grad, spent = float(closure()), self._flat_grad(), 1
            calls += spent
            state["func_evals"] += spent
            if (
                calls >= group["max_eval"]
                or _largest(direction) * abs(state["t"]) <= tolerance
                or abs(loss - state["prev_loss"]) < tolerance
            ):
                return

    def _search(
        self,
        closure: Callable[[], Any],
        direction: Tensor,
        origin: Trial,
        length: float,
        budget: int,
    ) -> tuple[Trial, int]:
        """Moves as far along the direction as a line search finds best."""
        starts = [param.clone() for param in self._params]

        def evaluate(length: float) -> Trial:
            self._move(direction, length)
            try:
                loss, grad = float(closure()), self._flat_grad()
            finally:
                for param, start in zip(self._params, starts, strict=True):
                    param.copy_(start)
            return Trial(length, loss, float(grad.dot(direction)), grad)

        found, spent = strong_wolfe(evaluate, origin, length, _largest(direction), budget)
        self._move(direction, found.length)
        return found, spent

    def _flat_grad(self) -> Tensor:
        grads = [zeros_like(p) if p.grad is None else p.grad.to_dense() for p in self._params]
        return cat([grad.reshape(-1) for grad in as_real(*grads)])

    def _move(self, direction: Tensor, length: float) -> None:
        params = as_real(*self._params)
        for param, part in zip(params, direction.split([p.numel() for p in params]), strict=True):
            param.add_(part.view(param.shape), alpha=length)


def _largest(vector: Tensor) -> float:
    return float(vector.abs().max())


def _next_direction(state: State, grad: Tensor, history_size: int) -> Tensor:
    """Learns from the last move, and gives ``-H @ grad`` by the two-loop recursion."""
    state["n_iter"] += 1
    if state["n_iter"] == 1:
        state.update(old_dirs=[], old_stps=[], ro=[], H_diag=1)
        return -grad
    changes, moves, inverse_curvatures = history = state["old_dirs"], state["old_stps"], state["ro"]
    change, move = grad - state["prev_flat_grad"], state["d"] * state["t"]
    curvature = change.dot(move)
    if curvature > _LEAST_CURVATURE:
        for entries, entry in zip(history, (change, move, 1 / curvature), strict=True):
            entries.append(entry)
            del entries[: max(len(entries) - history_size, 0)]
        state["H_diag"] = curvature / change.dot(change)

    direction, weights = -grad, state.setdefault("al", [None] * history_size)
    for i in reversed(range(len(moves))):
        weights[i] = moves[i].dot(direction) * inverse_curvatures[i]
        direction.add_(changes[i], alpha=-float(weights[i]))
    direction.mul_(state["H_diag"])
    for i in range(len(moves)):
        excess = changes[i].dot(direction) * inverse_curvatures[i]
        direction.add_(moves[i], alpha=float(weights[i] - excess))
    return direction
