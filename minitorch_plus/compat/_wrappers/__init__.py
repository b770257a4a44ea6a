"""Tensors with no memory of their own, whose ``__torch_dispatch__`` computes on those they hold.

torch-geometric's ``EdgeIndex``, ``Index`` and ``HashTensor`` are such *wrappers*. PyTorch shows
them its ``aten`` ops, below autograd. We have no such level, so ``__torch_function__`` catches each
public call on one, and passes it on: as the ``aten`` ops that it stands for if ``lowering.py``
knows them, and else as itself. Autograd follows the tensors inside.
"""
