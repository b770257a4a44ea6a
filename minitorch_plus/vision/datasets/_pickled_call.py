"""What a pickle asked for, instead of doing it."""

from typing import Any


class PickledCall:
    """Records a call's arguments, and the state that was meant for its result."""

    state: Any = None

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state

    def pixels(self) -> bytes:
        """The contents of the row-major uint8 array that this call would have made."""
        match self.arguments, self.state:
            case (_, (_, _, dtype, False, data)) | ((data, dtype, _, "C"), None):
                if dtype.arguments[0] == "u1":
                    if isinstance(data, PickledCall):  # bytes, as Python 3 spells them for Python 2
                        data = data.arguments[0]
                    return data.encode("latin1") if isinstance(data, str) else b"" + data
        raise ValueError("its images are not a row-major array of uint8")
