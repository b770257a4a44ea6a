"""Only for old pickles."""

from ._moved import stand_for_moved

stand_for_moved(__name__)
