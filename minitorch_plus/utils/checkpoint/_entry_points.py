"""``checkpoint`` and ``checkpoint_sequential``."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any

from ..._core import state
from ..._dispatch import is_tensor
from ..._transforms.transform import settings
from ...autograd.graph import saved_tensors_hooks
from ._recomputation import Recomputation
from ._reentrant import CheckpointFunction
from ._surroundings import Surroundings


def checkpoint(
    function: Callable[..., Any],
    *args: Any,
    use_reentrant: bool | None = None,
    context_fn: Callable[[], Sequence[AbstractContextManager[Any]]] | None = None,
    determinism_check: str = "default",
    debug: bool = False,
    early_stop: bool = True,
    preserve_rng_state: bool = True,
    **kwargs: Any,
) -> Any:
    """``function(*args, **kwargs)``, keeping only the arguments; backward runs it again.

    Args:
        function: It must do the same both times.
        args: Its arguments.
        use_reentrant: False is the better kind. True, the default with a warning, records nothing
            in the first run; it needs an argument that requires a gradient, and doesn't work with
            ``autograd.grad``, keyword arguments or ``context_fn``.
        context_fn: Returns two contexts, one for each run.
        determinism_check: ``"default"`` checks that recomputed tensors have the same shape and
            dtype as before, and ``"none"`` does not.
        debug: A hint that has no effect.
        early_stop: End the second run as soon as everything that backward needs is there.
        preserve_rng_state: Give the second run the same random numbers.
        kwargs: Its keyword arguments.

    Example:
        >>> from minitorch_plus.utils.checkpoint import checkpoint
        >>> x = torch.tensor(2.0, requires_grad=True)
        >>> checkpoint(lambda x: x * x * x, x, use_reentrant=False).backward()
        >>> x.grad
        tensor(12.)
    """
    if _is_reentrant(use_reentrant):
        if kwargs or context_fn is not None:
            raise ValueError(f"{list(kwargs) or 'context_fn'} needs use_reentrant=False")
        if not any(is_tensor(arg) and arg.requires_grad for arg in args):
            warnings.warn(
                "None of the inputs have requires_grad=True. Gradients will be None", stacklevel=2
            )
        return CheckpointFunction.apply(function, preserve_rng_state, *args)
    if determinism_check not in ("default", "none"):
        raise ValueError(f"determinism_check is 'default' or 'none', not {determinism_check!r}")
    first, second = (nullcontext(), nullcontext()) if context_fn is None else context_fn()
    function = partial(function, **kwargs)
    if not state.grad_enabled:
        with first:
            return function(*args)
    surroundings, compare = Surroundings(preserve_rng_state), determinism_check == "default"
    early_stop = early_stop if state.early_stop is None else state.early_stop
    again = Recomputation(function, args, surroundings, second, compare, early_stop)
    with saved_tensors_hooks(again.pack, again.unpack), first:
        result = function(*args)
    again.complete = True
    return result


def checkpoint_sequential(
    functions: Iterable[Callable[[Any], Any]],
    segments: int,
    input: Any,
    use_reentrant: bool | None = None,
    *,
    preserve_rng_state: bool = True,
) -> Any:
    """Runs layers in turn, in ``segments`` groups, with a ``checkpoint`` on all but the last."""
    layers, reentrant = list(functions), _is_reentrant(use_reentrant)
    if not 1 <= segments <= len(layers):
        raise ValueError(f"can't divide {len(layers)} layers into {segments} segments")
    size = len(layers) // segments
    last = size * (segments - 1)
    for start in range(0, last, size):
        group = partial(_in_turn, layers[start : start + size])
        input = checkpoint(
            group, input, use_reentrant=reentrant, preserve_rng_state=preserve_rng_state
        )
    return _in_turn(layers[last:], input)


@contextmanager
def set_checkpoint_early_stop(enable: bool) -> Iterator[None]:
    """A context that overrides ``early_stop`` of each ``checkpoint`` that is called in it."""
    with settings(early_stop=enable):
        yield


def _in_turn(layers: Sequence[Callable[[Any], Any]], value: Any) -> Any:
    for layer in layers:
        value = layer(value)
    return value


def _is_reentrant(use_reentrant: bool | None) -> bool:
    if use_reentrant is None:
        warnings.warn("pass use_reentrant explicitly; False is recommended", stacklevel=3)
    return use_reentrant is None or use_reentrant
