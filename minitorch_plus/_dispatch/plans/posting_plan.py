"""The base of the plans that run a kernel."""

from __future__ import annotations

from functools import partial

from ..._core import CPU, HIDDEN, SPARSE, Spec
from ..._core.device import device
from ..._kernels.pending import waiting
from ..._kernels.rehearsal import posted
from ..primitive import Kernel
from .plan import Plan

PATIENCE = 4  # waits, after which a queued kernel is worth compiling


class PostingPlan(Plan):
    """Either its kernel ``posts`` its launches, or it must not run on operands that are pending."""

    kernel: Kernel
    _waits = 0
    _queued: Kernel | None = None

    def choose_to_post(self, where: device, target: int | None = None) -> None:
        """Lets the kernel post, if it is fit to. It may write to the operand ``target``."""
        self._on_host, self._target = where is CPU, target
        self.posts = getattr(self.kernel, "posts", False)  # of its own accord
        if kernel := self._posting(self.kernel):
            self.kernel, self.posts = kernel, True

    def when_pending(self) -> Kernel:
        """What runs in place of a kernel that doesn't post, if an operand is pending."""
        self._waits += 1
        if self._waits == PATIENCE and self._on_host:
            queued = self.op.queued_kernel(*self.signature)
            self._queued = queued and self._posting(queued)
        return self._queued or partial(waiting, self.kernel)

    def _posting(self, kernel: Kernel) -> Kernel | None:
        once = getattr(kernel, "launches_once", self.op.launches_once)
        if not (once and self._on_host) or hasattr(kernel, "is_exact"):
            return None
        specs = {at: x for at, x in enumerate(self.signature) if type(x) is Spec}
        if any(x.form == SPARSE or x.flip for x in specs.values()):
            return None
        hidden = [at for at, x in specs.items() if x.form == HIDDEN]
        numbers = [at for at, x in enumerate(self.signature) if x is not None and at not in specs]
        vary = getattr(kernel, "numbers_vary", True)
        return posted(kernel, hidden, () if vary else numbers, self._target)
