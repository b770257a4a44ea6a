"""The private paths that plain pickles of format version 1 hold, and where those modules are now.

Nothing but ``pickle`` imports the old packages. Each is a line that calls ``stand_for_moved``.
"""

import sys

MOVED = {
    "core": "_core",
    "kernels": "_kernels",
    "engine.gradients": "_transforms.gradients",
    "engine.link": "_dispatch.wrapping",
    "engine.removable_handle": "_dispatch.graph.removable_handle",
}


def stand_for_moved(package: str) -> None:
    """Lets the modules of an old package be imported by their old names."""
    root = package.partition(".")[0]
    for old, new in MOVED.items():
        for name, module in list(sys.modules.items()):
            if f"{root}.{old}.".startswith(f"{package}.") and name.startswith(f"{root}.{new}"):
                sys.modules.setdefault(name.replace(new, old, 1), module)
