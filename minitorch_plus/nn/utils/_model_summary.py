"""The result of ``summary``."""

from ._layer_summary import LayerSummary


class ModelSummary(str):
    """A table as text, with its figures as attributes. Shared parameters count once in a total."""

    rows: list[LayerSummary]
    total_params: int
    trainable_params: int
    total_flops: int

    def __repr__(self) -> str:
        return str(self)
