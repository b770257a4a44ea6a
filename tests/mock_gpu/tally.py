"""What the host asked of the GPUs."""

import dataclasses

from . import machine


@dataclasses.dataclass
class Tally:
    """Lists what is asked of the GPUs, by any thread, during a ``with`` block."""

    kernels: list = dataclasses.field(default_factory=list)  # names; cuFFT's and the like too
    products: list = dataclasses.field(default_factory=list)  # each a `cublas.Product`
    memsets: list = dataclasses.field(default_factory=list)  # their bytes
    copies: list = dataclasses.field(default_factory=list)  # each a direction and its bytes
    waits: list = dataclasses.field(default_factory=list)  # what the host waited for
    allocations: list = dataclasses.field(default_factory=list)  # bytes asked of the driver

    def __enter__(self):
        machine.tallies.append(self)
        return self

    def __exit__(self, *error):
        machine.tallies[:] = [tally for tally in machine.tallies if tally is not self]

    def clear(self):
        for entries in vars(self).values():
            entries.clear()

    @property
    def calls(self):
        """How many kernels, products, memsets and copies were queued."""
        return len(self.kernels) + len(self.products) + len(self.memsets) + len(self.copies)

    @property
    def transfers(self):
        """The copies between the host and a GPU."""
        return [copy for copy in self.copies if copy[0] != "on device"]

    def bytes_copied(self, direction):
        """The bytes that went ``"to device"`` or ``"to host"``, or were copied ``"on device"``."""
        return sum(size for way, size in self.copies if way == direction)
