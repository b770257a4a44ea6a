"""The headings under which the large namespaces list their names."""

import inspect
from itertools import pairwise

# Each heading, in order, with the folders or files whose definitions it takes.
FAMILIES = {
    "Tensors, dtypes and devices": "_tensor _core _dispatch properties",
    "Making tensors": "creation",
    "Random numbers": "random",
    "Views": "views",
    "Copies and conversions": "copying",
    "Indexing": "indexing",
    "Joining and rearranging": "shaping",
    "Element-wise ops": "pointwise",
    "Special functions": "special",
    "Reductions and scans": "reduction",
    "Sorting and counting": "sorting",
    "Containers": "module container",
    "Parameters and buffers": "parameter",
    "Linear layers": "linear flatten",
    "Products": "products",
    "Linear algebra": "linalg",
    "Fourier transforms": "fft",
    "Convolution": "conv convolution",
    "Pooling": "pooling",
    "Padding": "padding",
    "Activations": "activation softmax",
    "Normalisation": "normalization batchnorm instancenorm",
    "Dropout": "dropout",
    "Recurrent layers": "rnn recurrent",
    "Attention": "attention transformer",
    "Embeddings": "embedding modules.sparse",
    "Distances": "distance",
    "Losses": "loss adaptive linear_cross_entropy_options",
    "Resizing and shuffling": "resampling upsampling fold pixelshuffle channelshuffle",
    "Gradients": "autograd",
    "Mixed precision": "amp",
    "Sparse tensors": "sparse",
    "Quantised tensors": "quantized",
    "Saving and loading": "serialization",
    "Storages and typed classes": "storages",
    "NumPy, DLPack and printing": "interop",
    "Parallelism": "_kernels parallel",
}

_HEADINGS = {place: heading for heading, places in FAMILIES.items() for place in places.split()}


def family_of(value):
    """The heading for a class or function, by where it is defined."""
    parts = getattr(inspect.unwrap(value), "__module__", "").split(".")
    for outer, inner in pairwise(parts):
        if heading := _HEADINGS.get(f"{outer}.{inner}") or _HEADINGS.get(inner):
            return heading
    return "Other"
