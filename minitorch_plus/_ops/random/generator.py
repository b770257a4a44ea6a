"""A stream of random numbers."""

from __future__ import annotations

import os
from typing import Any

import numpy as np

from ..._core import CPU
from ..._core.counter_state import CounterState
from ..._core.device import DeviceLike, device as Device, usable_device
from ..._core.dtypes import uint8
from ..._core.generator_state import GeneratorState
from ..._dispatch import Tensor, is_tensor
from ..._dispatch.memory import adopt, read

_SEED_OF_A_NEW_GENERATOR = 67280421310721


class Generator:
    """A stream of random numbers, the same as PyTorch's on the CPU. Threads may share one.

    Args:
        device: The device whose draws it serves.

    Example:
        >>> torch.randint(10, (4,), generator=torch.Generator().manual_seed(0)).tolist()
        [4, 9, 3, 0]
    """

    def __init__(self, device: DeviceLike = "cpu") -> None:
        self._device = usable_device(device)
        kind = GeneratorState if self._device is CPU else CounterState
        self._state: Any = kind(_SEED_OF_A_NEW_GENERATOR)

    @property
    def device(self) -> Device:
        """The device for which it draws."""
        return self._device

    def manual_seed(self, seed: int) -> Generator:
        """Restarts the stream from a 64-bit seed, and returns the generator."""
        if isinstance(seed, bool) or not isinstance(seed, int | np.integer):
            raise RuntimeError(f"manual_seed expected an int, but got {seed!r}")
        if not -(1 << 63) <= int(seed) < 1 << 64:
            raise ValueError(f"Overflow: the seed {seed} does not fit in 64 bits")
        self._state.restart(int(seed) % (1 << 64))
        return self

    def seed(self) -> int:
        """Restarts the stream from a seed that the operating system picks, and returns that."""
        seed = int.from_bytes(os.urandom(8))
        self.manual_seed(seed)
        return seed

    def initial_seed(self) -> int:
        """The seed from which the stream started."""
        return int(self._state.seed)

    def get_state(self) -> Tensor:
        """A copy of the state as a uint8 tensor, which PyTorch's generators accept too."""
        return adopt(np.frombuffer(self._state.to_bytes(), np.uint8).copy())

    def set_state(self, new_state: Tensor) -> Generator:
        """Goes back to a state from ``get_state``, and returns the generator."""
        if not is_tensor(new_state) or new_state._dtype is not uint8:
            found = getattr(new_state, "dtype", type(new_state).__name__)
            raise TypeError(f"RNG state must be a torch.ByteTensor, not {found}")
        self._state.load_bytes(read(new_state.cpu()).tobytes())
        return self

    def clone_state(self) -> Generator:
        """A new generator at the same point of the same stream."""
        return Generator(self._device).set_state(self.get_state())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._device,), (self.initial_seed(), None, self.get_state())

    def __setstate__(self, saved: tuple[int, None, Tensor]) -> None:
        self.set_state(saved[2])
