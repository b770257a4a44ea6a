"""The older home of a part of ``library``. For torchvision."""

from ...library import get_ctx as get_ctx
