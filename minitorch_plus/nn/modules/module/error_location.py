"""Adds to an error the place in the model where it was raised."""

from __future__ import annotations

import re
import traceback

_LOCATION = r"  in \S+ \(\w+\)"


def name_the_layer(error: Exception) -> None:
    """Ends the message with a line such as ``in Net.classifier.0 (Linear)``.

    Each module's ``__call__`` runs this as the error passes, so the outermost has the last word.
    The layers that were running are read from the traceback, which costs a healthy call nothing.
    """
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    model, *running = (f.f_locals["self"] for f in frames if f.f_code is frames[0].f_code)
    paths = {id(layer): path for path, layer in model.named_modules()} if running else {}
    layer = next((layer for layer in reversed(running) if paths.get(id(layer))), None)
    if layer is None:
        return
    location = f"  in {type(model).__name__}.{paths[id(layer)]} ({type(layer).__name__})"
    if len(error.args) == 1 and isinstance(error.args[0], str) and str(error) == error.args[0]:
        message = re.sub(rf"\n{_LOCATION}\Z", "", error.args[0])
        error.args = (f"{message}\n{location}",)
    else:  # its arguments are data, such as the key of a KeyError
        notes = [n for n in getattr(error, "__notes__", ()) if not re.fullmatch(_LOCATION, n)]
        error.__notes__ = [*notes, location]
