"""The older name of ``hub.load_state_dict_from_url``."""

import importlib

from .. import _exports

__all__ = ["load_url"]

# By name, since `hub` lies in a higher layer.
load_url = importlib.import_module("..hub", __package__).load_state_dict_from_url

_exports.publish(__name__)
