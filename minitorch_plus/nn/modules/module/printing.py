"""The text of a module's tree."""

from collections.abc import Sequence


def _addindent(text: str, spaces: int) -> str:
    return text.replace("\n", "\n" + " " * spaces)


def describe(name: str, settings: str, children: Sequence[tuple[str, str]]) -> str:
    """``name(settings)`` on one line, or a block with a line for each setting and child."""
    lines = settings.split("\n") if settings else []
    if len(lines) <= 1 and not children:
        return f"{name}({settings})"
    lines += [f"({key}): {_addindent(text, 2)}" for key, text in children]
    return f"{name}(\n  " + "\n  ".join(lines) + "\n)"
