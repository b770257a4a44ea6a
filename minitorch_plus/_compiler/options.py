"""The arguments of ``torch.compile``."""

from __future__ import annotations

from typing import Any

BACKENDS = {"inductor": True, "cudagraphs": True, "eager": False, "aot_eager": False}
MODES = (None, "default", "lite", "reduce-overhead", "max-autotune", "max-autotune-no-cudagraphs")


def asks_to_compile(
    *,
    fullgraph: bool = False,
    dynamic: bool | None = None,
    backend: Any = "inductor",
    mode: str | None = None,
    options: dict[str, Any] | None = None,
    name: str | None = None,
    disable: bool = False,
    recompile_limit: int | None = None,
    isolate_recompiles: bool = False,
    shapes_spec: Any = None,
) -> bool:
    """Checks them. All but ``backend`` and ``disable`` are hints to PyTorch's own compiler."""
    if mode is not None and options is not None:
        raise RuntimeError(
            f"Either mode ({mode!r}) or options ({options!r}) can be given, not both"
        )
    if mode not in MODES:
        raise RuntimeError(f"Unrecognized mode={mode}, should be one of: {', '.join(MODES[1:])}")
    if callable(backend):
        raise NotImplementedError(f"there are no fx graphs to hand to the backend {backend!r}")
    if backend is not None and backend not in BACKENDS:
        raise RuntimeError(f"Invalid backend: {backend!r}; choose from {', '.join(BACKENDS)}")
    return BACKENDS[backend or "inductor"] and not disable
