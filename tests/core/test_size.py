from oracle import same_error

import minitorch_plus as torch


def test_a_size_holds_python_ints():
    size = torch.Size(torch.tensor([2, 3]))
    assert repr(size) == "torch.Size([2, 3])" and {size: 1}[2, 3] == 1
    same_error(lambda lib: lib.Size(lib.ones(2)))
    same_error(lambda lib: lib.Size([1.5]))
