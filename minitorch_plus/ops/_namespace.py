"""The operators of one namespace."""

from __future__ import annotations

from types import ModuleType

from .._ops.custom.packet import OpOverloadPacket, packet_named
from ._aten import overloads
from ._aten_overload import AtenOverload


class Namespace(ModuleType):
    """Its attributes are the operators that are defined now."""

    def __getattr__(self, name: str) -> OpOverloadPacket:
        if not name.startswith("__"):
            packet = packet_named(f"{self.__name__}::{name}")
            if self.__name__ == "aten" and not packet._overloads:
                for form, function in overloads(name).items():
                    packet._overloads[form] = AtenOverload(packet, form, function)
            if packet._overloads:
                return packet
        raise AttributeError(f"ops.{self.__name__} has no attribute '{name}'")

    def __repr__(self) -> str:
        return f"<namespace 'ops.{self.__name__}'>"
