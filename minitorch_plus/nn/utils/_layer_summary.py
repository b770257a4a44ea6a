"""One row of a model's summary."""

from typing import Any, NamedTuple


class LayerSummary(NamedTuple):
    """One call of a layer.

    Attributes:
        name: Its path in the model.
        kind: Its class's name.
        output_shape: A list of sizes, nested as the output is; None if the layer was not called.
        params: The elements of its own parameters, without its children's.
        flops: The arithmetic of the call, without its children's, as ``FlopCounterMode`` counts.
    """

    name: str
    kind: str
    output_shape: Any
    params: int
    flops: int
