"""The error of a backend that has too much to do."""

import asyncio


class QueueFullError(RuntimeError, asyncio.QueueFull):
    """The request was refused, and none of it has run. It can be sent again later."""
