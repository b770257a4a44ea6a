"""For pyro's annotations."""

from ...serialization._pickling.load_options import MapLocation as MAP_LOCATION

__all__ = ["MAP_LOCATION"]
