"""The operators of one namespace."""

from __future__ import annotations

from .._ops.custom.packet import OpOverloadPacket, packet_named
from ._aten import overloads


class Namespace:
    """Its attributes are the operators that are defined now."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> OpOverloadPacket:
        if not name.startswith("__") and name != "_name":
            packet = packet_named(f"{self._name}::{name}")
            if self._name == "aten" and not packet._overloads:
                packet._overloads.update(overloads(name))
            if packet._overloads:
                return packet
        raise AttributeError(f"ops.{vars(self).get('_name')} has no attribute '{name}'")

    def __repr__(self) -> str:
        return f"<namespace 'ops.{self._name}'>"
