"""The life of a backend."""

import enum


class BackendState(enum.StrEnum):
    """A backend passes through these in order, and takes work only while it is ready."""

    UNINITIALISED = "uninitialised"
    READY = "ready"
    SHUT_DOWN = "shut down"
