import pytest

import minitorch_plus as torch
from minitorch_plus import nn


def test_each_call_has_a_row_and_shared_parameters_count_once():
    shared = nn.Linear(3, 3)
    model = nn.Sequential(nn.Linear(4, 3).requires_grad_(False), shared, nn.ReLU(), shared)
    result = nn.utils.summary(model, torch.ones(2, 4))
    assert [(row.name, row.params) for row in result.rows] == [
        ("", 0), ("0", 15), ("1", 12), ("2", 0), ("1", 12),
    ]  # fmt: skip
    assert (result.total_params, result.trainable_params) == (27, 12)
    assert result.splitlines()[3].split() == ["0", "Linear", "[2,", "3]", "15", "48"]
    assert ([row.flops for row in result.rows], result.total_flops) == ([0, 48, 36, 0, 36], 120)


def test_several_inputs_nested_outputs_and_uncalled_layers():
    x = torch.ones(5, 2, 4)
    attention, projection = nn.utils.summary(nn.MultiheadAttention(4, 2), (x, x, x)).rows
    assert attention.output_shape == ([5, 2, 4], [2, 5, 5])
    assert attention.params + projection.params == 80


def test_the_model_is_left_as_it_was_even_after_an_error():
    model = nn.Sequential(nn.BatchNorm1d(3), nn.Dropout().eval(), nn.Linear(3, 1))
    nn.utils.summary(model, torch.randn(4, 3))
    with pytest.raises(RuntimeError):
        nn.utils.summary(model, torch.randn(4, 5))
    assert [layer.training for layer in model.modules()] == [True, True, False, True]
    assert model[0].num_batches_tracked == 0
    assert not any(m._forward_hooks or m._forward_pre_hooks for m in model.modules())
