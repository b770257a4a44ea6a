"""The transforms, at the path where torchvision defines them, and so where pickles look."""

from . import *  # noqa: F403
