"""For torch-geometric's GraphMask explainer."""

from ....nn.init import uniform_

__all__ = ["_no_grad_uniform_"]

_no_grad_uniform_ = uniform_
