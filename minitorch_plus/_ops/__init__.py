"""Every operation, by family: its checks, its kernel call and its derivative.

``exports`` lists what the top level has, and ``methods`` what ``Tensor`` has.

Shared parameters:
    out: A tensor to write the result into and return, or a tuple of them for several results. It is
        resized if need be, and can't be used where a gradient is recorded.
    dim: The dimension to work along. A negative one counts from the end.
    keepdim: Whether each reduced dimension stays, with size 1, so that the result broadcasts
        against the input.
    dtype: The dtype of the result, in place of the usual one.
    device: Where the result lives, such as ``"cpu"`` or ``"cuda"``, in place of the usual device.
    layout: How the result is stored: ``strided``, which is dense, or a sparse layout.
    requires_grad: Whether autograd records what is done with the result.
    pin_memory: Asks for page-locked memory, which a GPU reads sooner. It has no effect without one.
    memory_format: The order of the result's elements in memory: ``contiguous_format``,
        ``channels_last``, or ``preserve_format`` for that of the tensor that it is made from.
    non_blocking: The host does not wait for a copy to or from a GPU. Synchronize before you read
        one that comes from a GPU.
    generator: The ``Generator`` to draw from; by default the device's own, which ``manual_seed``
        restarts.
    inplace: Whether to overwrite the input, and return that.
"""
