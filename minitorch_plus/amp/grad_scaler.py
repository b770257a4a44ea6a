"""Loss scaling, for gradients in float16."""

from __future__ import annotations

import math
import warnings
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from .._core.dtypes import float16, float32
from .._dispatch import is_sparse
from .._ops.exports import full
from .._ops.foreach.update_all import scale_all
from .._ops.reduction.joint_norm import joint_norms
from .._tensor import Tensor
from ..accelerator import is_available as has_gpu
from ..autograd.grad_mode import no_grad


class GradScaler:
    """Multiplies the loss so that small gradients don't round to zero, and undoes it for the step.

    A step whose gradients overflowed is skipped, and the scale shrinks.

    Args:
        device: The type of device. For ``"cuda"`` with no GPU, it warns and turns itself off.
        init_scale: The first scale.
        growth_factor: Multiplies the scale after ``growth_interval`` clean steps in a row.
        backoff_factor: Multiplies the scale after an overflow.
        growth_interval: See ``growth_factor``.
        enabled: If False, ``step`` calls the optimizer and the other methods do nothing.

    Example:
        >>> weight = nn.Parameter(torch.ones(1))
        >>> optimizer, scaler = torch.optim.SGD([weight], lr=0.5), torch.amp.GradScaler("cpu")
        >>> scaler.scale(weight.sum()).backward()
        >>> scaler.step(optimizer)
        >>> scaler.update()
        >>> weight.item(), scaler.get_scale()
        (0.5, 65536.0)
    """

    def __init__(
        self,
        device: str = "cuda",
        init_scale: float = 2.0**16,
        growth_factor: float = 2.0,
        backoff_factor: float = 0.5,
        growth_interval: int = 2000,
        enabled: bool = True,
    ) -> None:
        if enabled and device == "cuda" and not has_gpu():
            warnings.warn(
                "GradScaler is enabled, but CUDA is not available. Disabling.", stacklevel=2
            )
            enabled = False
        if enabled and not growth_factor > 1:
            raise AssertionError(f"The growth factor must be > 1.0, not {growth_factor}")
        if enabled and not backoff_factor < 1:
            raise AssertionError(f"The backoff factor must be < 1.0, not {backoff_factor}")
        self._device, self._enabled = device, enabled
        self._scale = _scalar(init_scale)
        self._growth_factor, self._backoff_factor = growth_factor, backoff_factor
        self._growth_interval, self._growth_tracker = growth_interval, 0
        # Since the last update, by the id of each optimizer:
        self._finite: dict[int, list[Tensor | bool]] = {}  # tensors, until they are read
        self._stepped: set[int] = set()

    def scale(self, outputs: Any) -> Any:
        """A tensor, or each of an iterable of them, times the scale."""
        if not self._enabled:
            return outputs
        if isinstance(outputs, Tensor):
            return outputs * self._scale
        if isinstance(outputs, str) or not isinstance(outputs, Iterable):
            raise ValueError(f"outputs must be a Tensor or an iterable of them, not {outputs!r}")
        scaled = map(self.scale, outputs)
        return type(outputs)(scaled) if isinstance(outputs, list | tuple) else scaled

    def unscale_(self, optimizer: Any) -> None:
        """Divides an optimizer's gradients by the scale now, say to clip them before ``step``."""
        if not self._enabled:
            return
        if id(optimizer) in self._stepped:
            raise RuntimeError("unscale_() is being called after step().")
        if id(optimizer) in self._finite:
            raise RuntimeError(
                "unscale_() has already been called on this optimizer since the last update()."
            )
        params = [param for group in optimizer.param_groups for param in group["params"]]
        grads = [param.grad for param in params if param.grad is not None]
        if any(grad.dtype is float16 for grad in grads):
            raise ValueError("Attempting to unscale FP16 gradients; keep parameters in float32.")
        inverse = self._scale.double().reciprocal().item()
        with no_grad():
            largest, rest = joint_norms([_stored(grad) for grad in grads], math.inf)
            finite = [x.isfinite() for x in largest] + [x.isfinite().all() for x in rest]
            scale_all(grads, float(inverse))
        if grads:
            self._finite[id(optimizer)] = [*finite]

    def _overflowed(self, optimizer_id: int) -> bool:
        """Reads the flags, and so waits for a GPU, once and as late as can be."""
        flags = self._finite[optimizer_id]
        flags[:] = [all(flag.item() if isinstance(flag, Tensor) else flag for flag in flags)]
        return not flags[0]

    def step(self, optimizer: Any, *args: Any, **kwargs: Any) -> Any:
        """Unscales if that is still to do, then steps unless a gradient is infinite or NaN."""
        if not self._enabled:
            return optimizer.step(*args, **kwargs)
        if "closure" in kwargs:
            raise RuntimeError("Closure use is not supported if GradScaler is enabled.")
        if id(optimizer) in self._stepped:
            raise RuntimeError("step() has already been called since the last update().")
        if id(optimizer) not in self._finite:
            self.unscale_(optimizer)
        if id(optimizer) not in self._finite:
            raise AssertionError("No inf checks were recorded: the optimizer has no gradients.")
        self._stepped.add(id(optimizer))
        return None if self._overflowed(id(optimizer)) else optimizer.step(*args, **kwargs)

    def update(self, new_scale: float | Tensor | None = None) -> None:
        """Ends an iteration: adapts the scale to its steps, or sets it to ``new_scale``."""
        if not self._enabled:
            return
        if new_scale is not None:
            self._scale = _scalar(float(new_scale))
        elif not self._finite:
            raise AssertionError("No inf checks were recorded prior to update; call step() first.")
        elif any(map(self._overflowed, self._finite)):
            self._scale, self._growth_tracker = self._scale * self._backoff_factor, 0
        else:
            self._growth_tracker += 1
            if self._growth_tracker >= self._growth_interval:
                grown = self._scale * self._growth_factor
                self._scale, self._growth_tracker = grown if grown.isfinite() else self._scale, 0
        self._finite, self._stepped = {}, set()

    def is_enabled(self) -> bool:
        """Whether it scales at all."""
        return self._enabled

    def get_scale(self) -> float:
        """The scale; 1.0 if it is off."""
        return float(self._scale) if self._enabled else 1.0

    def get_growth_factor(self) -> float:
        """What the scale grows by."""
        return self._growth_factor

    def set_growth_factor(self, new_factor: float) -> None:
        """Changes what the scale grows by."""
        self._growth_factor = new_factor

    def get_backoff_factor(self) -> float:
        """What the scale shrinks by."""
        return self._backoff_factor

    def set_backoff_factor(self, new_factor: float) -> None:
        """Changes what the scale shrinks by."""
        self._backoff_factor = new_factor

    def get_growth_interval(self) -> int:
        """How many clean steps make the scale grow."""
        return self._growth_interval

    def set_growth_interval(self, new_interval: int) -> None:
        """Changes how many clean steps make the scale grow."""
        self._growth_interval = new_interval

    def state_dict(self) -> dict[str, Any]:
        """The scale and its settings, as plain numbers; empty if it is off."""
        if not self._enabled:
            return {}
        return {
            "scale": self.get_scale(),
            "growth_factor": self._growth_factor,
            "backoff_factor": self._backoff_factor,
            "growth_interval": self._growth_interval,
            "_growth_tracker": self._growth_tracker,
        }

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Restores what ``state_dict`` gave."""
        if not self._enabled:
            return
        if not state_dict:
            raise RuntimeError("The state dict is empty; was it saved from a disabled GradScaler?")
        scale, *settings = (state_dict[key] for key in self.state_dict())
        self._scale = _scalar(scale)
        self._growth_factor, self._backoff_factor = settings[:2]
        self._growth_interval, self._growth_tracker = settings[2:]

    def __getstate__(self) -> dict[str, Any]:
        """PyTorch's attributes, as they are before its first step."""
        own = {k: v for k, v in vars(self).items() if k not in ("_finite", "_stepped")}
        return own | {
            "_init_scale": float(self._scale), "_scale": None,
            "_init_growth_tracker": self._growth_tracker, "_growth_tracker": None,
            "_per_optimizer_states": defaultdict(_refresh_per_optimizer_state),
        }  # fmt: skip

    def __setstate__(self, state: dict[str, Any]) -> None:
        GradScaler.__init__(self, "cpu", state.get("_init_scale", 2.0**16))
        self._growth_tracker = state.get("_init_growth_tracker", 0)
        pytorchs = "_init_scale", "_init_growth_tracker", "_per_optimizer_states"
        vars(self).update({k: v for k, v in state.items() if k not in pytorchs and v is not None})


def _refresh_per_optimizer_state() -> None:
    """A pickled scaler names PyTorch's function of this name. Only PyTorch calls its own."""


def _scalar(value: float) -> Tensor:
    return full((), value, dtype=float32, device="cpu")


def _stored(grad: Tensor) -> Tensor:
    return grad.to_sparse().coalesce().values() if is_sparse(grad) else grad
