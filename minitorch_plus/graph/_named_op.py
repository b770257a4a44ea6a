"""The base of the enums of ops."""

import enum
from typing import Self


class NamedOp(enum.StrEnum):
    """An op that can be given by its name, in any case."""

    @classmethod
    def _missing_(cls, value: object) -> Self:
        if isinstance(value, str) and value.upper() in cls.__members__:
            return cls[value.upper()]
        raise ValueError(f"unknown op {value!r}; choose from {', '.join(cls)}")
