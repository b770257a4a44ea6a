import copy
from collections import OrderedDict

import pytest
import torch

from minitorch_plus.utils.hooks import RemovableHandle

THEIRS = torch.utils.hooks.RemovableHandle


@pytest.mark.parametrize("maker, reader", [(RemovableHandle, THEIRS), (THEIRS, RemovableHandle)])
def test_a_handle_has_pytorchs_pickled_state(maker, reader):
    hooks, flags = OrderedDict(), OrderedDict()
    handle = maker(hooks, extra_dict=flags)
    hooks[handle.id], flags[handle.id] = print, True
    hooks_copy, flags_copy, state = copy.deepcopy((hooks, flags, handle.__getstate__()))
    twin = reader.__new__(reader)
    twin.__setstate__(state)
    twin.remove()
    assert (len(hooks_copy), len(flags_copy), len(hooks), len(flags)) == (0, 0, 1, 1)
