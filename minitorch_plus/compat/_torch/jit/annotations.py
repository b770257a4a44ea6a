"""The types that timm and torchvision write in annotations."""

from typing import (  # noqa: F401, UP035
    Any,
    Dict,
    List,
    List as BroadcastingList1,
    List as BroadcastingList2,
    List as BroadcastingList3,
    Optional,
    Tuple,
    Union,
)
