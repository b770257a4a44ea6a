"""The older spelling of ``autocast("cuda")``."""

from ... import amp
from ..._core.dtype import dtype as DType
from ..._core.dtypes import float16


class autocast(amp.autocast):
    """``amp.autocast("cuda", ...)``, with ``enabled`` first."""

    def __init__(
        self, enabled: bool = True, dtype: DType = float16, cache_enabled: bool = True
    ) -> None:
        super().__init__("cuda", dtype, enabled, cache_enabled)
