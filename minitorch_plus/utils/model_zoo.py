"""The older name of ``hub.load_state_dict_from_url``."""

import importlib

__all__ = ["load_url"]

# By name, since `hub` lies in a higher layer.
load_url = importlib.import_module("..hub", __package__).load_state_dict_from_url
