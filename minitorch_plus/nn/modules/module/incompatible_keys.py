"""What ``load_state_dict`` returns."""

from typing import NamedTuple


class _IncompatibleKeys(NamedTuple):
    """The keys that only the module has, and those that only the ``state_dict`` has."""

    missing_keys: list[str]
    unexpected_keys: list[str]

    def __repr__(self) -> str:
        if not any(self):
            return "<All keys matched successfully>"
        return f"_IncompatibleKeys(missing_keys={self[0]}, unexpected_keys={self[1]})"
