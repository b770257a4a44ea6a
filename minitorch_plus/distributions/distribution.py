"""The base of all distributions."""

from __future__ import annotations

import warnings
from typing import Any, ClassVar, Self

from .._core import state
from .._core.size import Size
from .._ops.exports import as_tensor
from .._tensor import Tensor
from ..autograd import no_grad
from . import constraints
from ._shapes import Shape
from .utils import lazy_property


class Distribution:
    """A batch of probability distributions.

    A sample has the shape ``sample_shape + batch_shape + event_shape``.

    Args:
        batch_shape: The shape of the batch.
        event_shape: The shape of one draw from one distribution.
        validate_args: Whether parameters and values are checked. By default they are.
    """

    has_rsample = False
    has_enumerate_support = False
    _validate_args = __debug__
    # Subclasses give this and `support` as class attributes or as properties.
    arg_constraints: ClassVar[Any] = {}
    # What `expand` broadcasts, each with the batch's dimensions first, and what it leaves as it is.
    _batched: tuple[str, ...] = ()
    _unbatched: tuple[str, ...] = ()
    # Lazy attributes that PyTorch makes at once, and so expects in a pickle.
    _pickled: tuple[str, ...] = ()

    def __init__(
        self, batch_shape: Shape = (), event_shape: Shape = (), validate_args: bool | None = None
    ) -> None:
        self._batch_shape, self._event_shape = Size(batch_shape), Size(event_shape)
        if validate_args is not None:
            self._validate_args = validate_args
        if self._validate_args:
            for name, constraint in self.arg_constraints.items():
                if not constraints.is_dependent(constraint) and not self._is_pending(name):
                    value = getattr(self, name)
                    self._require(constraint, value, f"parameter {name}", "satisfy the constraint")
        super().__init__()  # a prior is a module too

    @staticmethod
    def set_default_validate_args(value: bool) -> None:
        """Turns checking on or off wherever ``validate_args`` isn't given."""
        if value not in (True, False):
            raise ValueError(f"value must be True or False, not {value!r}")
        Distribution._validate_args = value

    @property
    def batch_shape(self) -> Size:
        """The shape of the batch of distributions."""
        return self._batch_shape

    @property
    def event_shape(self) -> Size:
        """The shape of one draw from one distribution."""
        return self._event_shape

    @lazy_property
    def support(self) -> Any:
        """The constraint that samples meet."""
        raise self._lacks("support")

    @property
    def mean(self) -> Tensor:
        """The expected value."""
        raise self._lacks("mean")

    @property
    def mode(self) -> Tensor:
        """The most likely value."""
        raise self._lacks("mode")

    @property
    def variance(self) -> Tensor:
        """The variance of each element."""
        raise self._lacks("variance")

    @property
    def stddev(self) -> Tensor:
        """The standard deviation of each element."""
        return self.variance.sqrt()

    def sample(self, sample_shape: Shape = ()) -> Tensor:
        """Draws that have no gradient."""
        with no_grad():
            return self.rsample(Size(sample_shape))

    def sample_n(self, n: int) -> Tensor:
        """An old spelling of ``sample((n,))``."""
        warnings.warn("sample_n(n) is deprecated: use sample((n,))", FutureWarning, stacklevel=2)
        return self.sample(Size([n]))

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        """Draws that can be differentiated by the parameters."""
        raise self._lacks("rsample")

    def log_prob(self, value: Tensor) -> Tensor:
        """The logarithm of the density, or of the probability, at ``value``."""
        raise self._lacks("log_prob")

    def cdf(self, value: Tensor) -> Tensor:
        """The probability of a draw of at most ``value``."""
        raise self._lacks("cdf")

    def icdf(self, value: Tensor) -> Tensor:
        """The inverse of ``cdf``."""
        raise self._lacks("icdf")

    def entropy(self) -> Tensor:
        """The entropy in nats."""
        raise self._lacks("entropy")

    def perplexity(self) -> Tensor:
        """The exponential of the entropy."""
        return self.entropy().exp()

    def enumerate_support(self, expand: bool = True) -> Tensor:
        """Every possible value, along dimension 0. Without ``expand``, batch dimensions are 1."""
        raise self._lacks("enumerate_support")

    def expand(self, batch_shape: Shape, _instance: Any = None) -> Self:
        """The same distributions broadcast to a larger batch, with no copy of the parameters."""
        foreign = not type(self).__init__.__module__.startswith(f"{__package__}.")
        if not self._batched or (foreign and _instance is None):
            raise self._lacks("expand, which a class with its own __init__ must define")
        new: Self = object.__new__(type(self)) if _instance is None else _instance
        wanted, old, checked = Size(batch_shape), len(self._batch_shape), self._validate_args
        for name in self._batched:
            if not self._is_pending(name):
                part = getattr(self, name)
                shape = part.batch_shape if isinstance(part, Distribution) else part.shape
                setattr(new, name, part.expand(wanted + shape[old:]))
        for name in self._unbatched:
            setattr(new, name, getattr(self, name))
        Distribution.__init__(new, wanted, self._event_shape, False)
        new._validate_args = checked
        return new

    def __getstate__(self) -> Any:
        for name in self._pickled:
            getattr(self, name)
        return super().__getstate__()

    def __repr__(self) -> str:
        kept = {name: vars(self)[name] for name in self.arg_constraints if name in vars(self)}
        shown = {
            k: v.shape if isinstance(v, Tensor) and v.numel() != 1 else v for k, v in kept.items()
        }
        return f"{type(self).__name__}({', '.join(f'{k}: {v}' for k, v in shown.items())})"

    # Subclasses that were written for PyTorch call the next three by these names.
    def _extended_shape(self, sample_shape: Shape = ()) -> Size:
        return Size(sample_shape) + self._batch_shape + self._event_shape

    def _get_checked_instance(self, cls: type[Distribution], _instance: Any = None) -> Any:
        if _instance is None and type(self).__init__ is not cls.__init__:
            raise self._lacks("expand, which a class with its own __init__ must define")
        return object.__new__(type(self)) if _instance is None else _instance

    def _validate_sample(self, value: Tensor) -> None:
        if not isinstance(value, Tensor):
            raise ValueError(f"The value argument must be a Tensor, not {type(value).__name__}")
        full, event = self._batch_shape + self._event_shape, self._event_shape
        clash = any(
            a != b and 1 not in (a, b) for a, b in zip(value.shape[::-1], full[::-1], strict=False)
        )
        if clash or value.shape[value.ndim - len(event) :] != event:
            raise ValueError(
                f"a value of shape {list(value.shape)} doesn't fit batch_shape "
                f"{list(self._batch_shape)} and event_shape {list(event)}"
            )
        try:
            support = self.support
        except NotImplementedError:
            return
        self._require(support, value, "value argument", "be within the support")

    def _is_pending(self, name: str) -> bool:
        """Whether this is a lazy attribute that nothing has read yet."""
        return name not in vars(self) and isinstance(getattr(type(self), name, None), lazy_property)

    def _check(self, value: Tensor) -> None:
        if self._validate_args:
            self._validate_sample(value)

    def _require(self, constraint: constraints.Constraint, value: Any, what: str, to: str) -> None:
        if not (state.exporting or as_tensor(constraint.check(value)).all()):
            raise ValueError(
                f"Expected {what} (of shape {list(getattr(value, 'shape', ()))}) of distribution "
                f"{type(self).__name__} to {to} {constraint}, but found invalid values:\n{value}"
            )

    def _lacks(self, what: str) -> NotImplementedError:
        return NotImplementedError(f"{type(self).__name__} has no {what}")

    def _enumerated(self, values: Tensor, expand: bool) -> Tensor:
        values = values.view(len(values), *[1] * len(self._batch_shape), *self._event_shape)
        return values.expand(self._extended_shape([len(values)])) if expand else values

    def _blank(self, sample_shape: Shape, like: Tensor) -> Tensor:
        return like.new_empty(self._extended_shape(sample_shape))
