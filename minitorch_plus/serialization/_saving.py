"""``save``. The formats are imported on first use, which keeps importing the package quick."""

from __future__ import annotations

import contextlib
import os
import pickle
from typing import IO, Any, TypeAlias

File: TypeAlias = str | os.PathLike[str] | IO[bytes]


def save(
    obj: object,
    f: File,
    pickle_module: Any = pickle,
    pickle_protocol: int = 2,
    _use_new_zipfile_serialization: bool = True,
) -> None:
    """Writes tensors, or any object that can be pickled, to a file that PyTorch can load too.

    Saving to a path is atomic: whatever goes wrong, the old file stays whole. Tensors that share
    memory still do when loaded, so a view brings all of its base; ``clone`` it to save only it.

    Args:
        obj: What to save.
        f: A path, or a binary file to write to. A name that ends in ``.safetensors`` chooses
            that format, which holds a dict of dense tensors, each in full.
        pickle_module: ``pickle``, or an extension of it such as ``dill``.
        pickle_protocol: From 2 up. PyTorch's safe loader needs 2.
        _use_new_zipfile_serialization: If false, writes the format of PyTorch before 1.6.

    Example:
        >>> import io
        >>> file = io.BytesIO()
        >>> torch.save({"epoch": 3, "weight": torch.ones(2)}, file)
        >>> torch.load(io.BytesIO(file.getvalue()))
        {'epoch': 3, 'weight': tensor([1., 1.])}
    """
    from ._files.atomic import replacing
    from ._files.sink import Sink
    from ._formats import pytorch_legacy, pytorch_zip, safetensors_file
    from ._pickling.pickler import dump

    destination: contextlib.AbstractContextManager[IO[bytes]]
    if isinstance(f, str | bytes | os.PathLike):
        name, destination = os.fsdecode(f), replacing(os.fsdecode(f))
    elif hasattr(f, "write"):
        name, destination = str(getattr(f, "name", "")), contextlib.nullcontext(f)
    else:
        raise TypeError(
            f"save(obj, f) needs a path or a binary file for f, not a {type(f).__name__}"
        )
    as_safetensors = name.lower().endswith(".safetensors")
    if as_safetensors:
        tensors = safetensors_file.writable(obj)
    else:
        legacy = not _use_new_zipfile_serialization
        pickled, table = dump(obj, pickle_module, pickle_protocol, legacy)
    with destination as file:
        sink = Sink(file)
        if as_safetensors:
            safetensors_file.write(sink, tensors)
        elif legacy:
            pytorch_legacy.write(sink, pickled, table.blocks, table.widths)
        else:
            pytorch_zip.write(sink, pickled, table.blocks)
        sink.flush()
