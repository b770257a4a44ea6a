"""``load``. The formats are imported on first use, which keeps importing the package quick."""

from __future__ import annotations

import contextlib
import io
import os
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .._core.device import device
from .._ops.storages.opening import open_unlocked
from ._saving import File
from .checkpoint_error import CheckpointError

if TYPE_CHECKING:
    from ._files.source import Source
    from ._formats.detection import Format
    from ._pickling.load_options import LoadOptions, MapLocation


def load(
    f: File,
    map_location: MapLocation = None,
    pickle_module: Any = None,
    *,
    weights_only: bool | None = None,
    mmap: bool | None = None,
    **pickle_load_args: Any,
) -> Any:
    """Reads a file from ``save``, PyTorch or safetensors, telling its format by its contents.

    Args:
        f: A path, or a binary file. For a sharded checkpoint, the path of its JSON index.
        map_location: Where tensors go: a device; a dict from the saved device's name to another; or
            ``function(storage, saved_name)``, which returns a storage, or None to leave it where it
            was saved.
        pickle_module: A module to unpickle with, such as ``dill``. It runs the file's code.
        weights_only: Unless this is False, the file can make only tensors, plain containers and
            what ``serialization.safe_globals`` allows. **False lets it run any code.**
        mmap: Maps the file, so that nothing is read until it is used, and checksums of tensors are
            not verified. Writes to the tensors don't reach the file.
        **pickle_load_args: For the unpickler, such as ``encoding`` for files from Python 2.

    Raises:
        serialization.CheckpointError: The file is damaged, is something else, or is not allowed.

    Example:
        >>> import io
        >>> file = io.BytesIO()
        >>> torch.save({"weight": torch.ones(2)}, file)
        >>> torch.load(io.BytesIO(file.getvalue()), map_location="cpu")
        {'weight': tensor([1., 1.])}
    """
    from ._pickling.load_options import LoadOptions

    if not (map_location is None or callable(map_location) or isinstance(map_location, Mapping)):
        map_location = device(map_location)
    safe = _is_safe(weights_only, pickle_module)
    return _read(f, bool(mmap), LoadOptions(map_location, safe, pickle_module, pickle_load_args))


def get_unsafe_globals_in_checkpoint(f: File) -> list[str]:
    """The classes and functions that a file names and the allow-list lacks. Nothing is run."""
    from ._formats import pytorch_legacy, pytorch_tar, pytorch_zip
    from ._pickling.allow_list import AllowList
    from ._pickling.survey import Survey

    with _opened(f, mapped=False) as (source, found):
        if found == "safetensors":
            return []
        if found == "index":
            raise ValueError(f"{source.name} is an index; ask about each of its shards")
        formats = {"zip": pytorch_zip, "legacy": pytorch_legacy, "tar": pytorch_tar}
        pickled = formats[found].read_pickle(source)
    survey, allowed = Survey(io.BytesIO(pickled)), AllowList()
    survey.run(source.name)
    return [name for name in survey.globals if name not in allowed]


def _is_safe(weights_only: bool | None, pickle_module: Any) -> bool:
    always, not_by_default = (
        os.environ.get(f"TORCH_FORCE_{word}WEIGHTS_ONLY_LOAD", "").lower()
        in ("1", "y", "yes", "true")
        for word in ("", "NO_")
    )
    if always and not_by_default:
        raise RuntimeError(
            "only one of TORCH_FORCE_WEIGHTS_ONLY_LOAD and TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD "
            "may be set"
        )
    if weights_only is None:
        weights_only = not not_by_default and pickle_module is None
    if (weights_only or always) and pickle_module is not None:
        raise RuntimeError("can't load safely with a pickle_module: pass weights_only=False")
    return bool(weights_only or always)


@contextlib.contextmanager
def _opened(f: File, mapped: bool) -> Iterator[tuple[Source, Format]]:
    from ._files.source import Source

    if isinstance(f, str | bytes | os.PathLike):
        with open(os.path.expanduser(f), "rb", opener=open_unlocked) as file:
            yield _unwrapped(Source(file, mapped))
    elif hasattr(f, "read") and not isinstance(f, io.TextIOBase):
        yield _unwrapped(Source(f, mapped))
    else:
        raise TypeError(f"load() needs a path or a binary file, not a {type(f).__name__}")


def _unwrapped(source: Source) -> tuple[Source, Format]:
    """The checkpoint and its format. A zip archive of just one is unpacked in memory."""
    from ._files.reading import read_extents
    from ._files.source import Source
    from ._formats.detection import detect
    from ._formats.zip_directory import not_a_checkpoint, only_member

    found = detect(source)
    if found != "zip" or (member := only_member(source)) is None:
        return source, found
    inner = Source(io.BytesIO(read_extents(source, [member], mapped=False)[0].data))
    inner.name = f"'{member.name}' in {source.name}"
    source.finish_at(source.size)
    with contextlib.suppress(CheckpointError):
        if (found := detect(inner)) != "index":
            return inner, found
    raise not_a_checkpoint(source)


def _read(f: File, mapped: bool, options: LoadOptions, is_shard: bool = False) -> Any:
    from ._formats import pytorch_legacy, pytorch_tar, pytorch_zip, safetensors_file, shard_index

    with _opened(f, mapped) as (source, found):
        match found:
            case "zip":
                return pytorch_zip.read(source, options)
            case "legacy":
                return pytorch_legacy.read(source, options)
            case "tar":
                return pytorch_tar.read(source, options)
            case "safetensors":
                return safetensors_file.read(source, options)
        if is_shard:
            raise source.damaged("it should be a shard, but is JSON")
        return shard_index.read(source, lambda path: _read(path, mapped, options, is_shard=True))
