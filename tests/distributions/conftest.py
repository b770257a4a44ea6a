import pytest
import torch


@pytest.fixture(autouse=True)
def let_pytorchs_generalized_pareto_take_doubles(request, monkeypatch):
    """It compares its parameter with a zero of the default dtype, and so refuses any other."""
    if "GeneralizedPareto" in request.node.name:
        isclose = torch.isclose
        monkeypatch.setattr(torch, "isclose", lambda a, b: isclose(a, b.to(a.dtype)))
