"""Downloads checkpoints and published models, and keeps them in a cache."""

from ._cache import get_dir, load_state_dict_from_url, set_dir
from ._download import download_url_to_file
from ._entry_points import help, list, load

__all__ = [
    "download_url_to_file",
    "get_dir",
    "help",
    "list",
    "load",
    "load_state_dict_from_url",
    "set_dir",
]
