"""The older spelling of ``autocast("cpu")``."""

from ... import amp
from ..._core.dtype import dtype as DType
from ..._core.dtypes import bfloat16


class autocast(amp.autocast):
    """``amp.autocast("cpu", ...)``, with ``enabled`` first."""

    def __init__(
        self, enabled: bool = True, dtype: DType = bfloat16, cache_enabled: bool = True
    ) -> None:
        super().__init__("cpu", dtype, enabled, cache_enabled)
