import pytest
import torch as theirs
import torch.utils.flop_counter

import minitorch_plus as ours
from minitorch_plus.utils.flop_counter import FlopCounterMode, register_flop_formula


def leaf(torch, *shape):
    return torch.ones(shape, requires_grad=True)


def counts(torch, run, **options):
    with torch.utils.flop_counter.FlopCounterMode(display=False, **options) as counter:
        run(torch).sum().backward()
    found = counter.get_flop_counts()
    return {path: {str(op): n for op, n in own.items()} for path, own in found.items()}


CASES = {
    "vectors": lambda t: leaf(t, 3) @ leaf(t, 3, 4) @ leaf(t, 4),
    "folded": lambda t: leaf(t, 2, 3, 4) @ leaf(t, 4, 5) @ t.ones(2, 5, 6),
    "baddbmm": lambda t: t.baddbmm(leaf(t, 5), leaf(t, 2, 3, 4), leaf(t, 2, 4, 5)),
    "einsum": lambda t: t.einsum("ij,jk", leaf(t, 3, 4), leaf(t, 4, 5)),
    "grouped": lambda t: t.nn.Conv2d(4, 6, 3, stride=2, groups=2)(leaf(t, 2, 4, 8, 8)),
    "transposed": lambda t: t.nn.ConvTranspose1d(4, 6, 3, stride=2)(t.ones(2, 4, 8)),
    "attention": lambda t: t.nn.functional.scaled_dot_product_attention(
        leaf(t, 3, 5, 8), t.ones(3, 7, 8), leaf(t, 3, 7, 4)
    ),
    "gru": lambda t: t.nn.GRU(4, 6, 2, bidirectional=True)(t.ones(5, 2, 4))[0],
    "lstm": lambda t: t.nn.LSTM(4, 6, proj_size=3)(leaf(t, 5, 2, 4))[0],
    "twice": lambda t: t.autograd.grad(
        t.nn.functional.linear(x := leaf(t, 2, 3), leaf(t, 4, 3)).square().sum(),
        x,
        create_graph=True,
    )[0],
}


@pytest.mark.filterwarnings("ignore:LSTM with projections")
@pytest.mark.parametrize("device", ["cpu", "meta"])
@pytest.mark.parametrize("case", CASES)
def test_counts_equal_pytorchs(case, device):
    with ours.device(device):
        found = counts(ours, CASES[case])
    assert found == counts(theirs, CASES[case])


def test_backward_is_booked_to_the_modules_of_its_forward():
    def run(torch):
        nn = torch.nn
        model = nn.Sequential(
            nn.Linear(4, 8), nn.Sequential(nn.Tanh(), nn.Linear(8, 3, bias=False))
        )
        return model(torch.ones(2, 4)) @ leaf(torch, 3, 5)

    assert counts(ours, run) == counts(theirs, run)


def test_formulas_get_pytorchs_arguments():
    def with_formulas(torch):
        seen = []

        def formula(*args, out_shape):
            seen.append([list(x) if isinstance(x, tuple | list) else x for x in args])
            return 1

        aten = torch.ops.aten
        mapping = dict.fromkeys([aten.convolution, aten.convolution_backward, aten.tanh], formula)
        found = counts(torch, lambda t: CASES["transposed"](t).tanh(), custom_mapping=mapping)
        return found, seen

    assert with_formulas(ours) == with_formulas(theirs)


def test_a_custom_op_counts_by_its_formula_everywhere():
    @ours.library.custom_op("tests::counted", mutates_args=())
    def counted(x: ours.Tensor, times: int) -> ours.Tensor:
        return x @ x

    register_flop_formula(ours.ops.tests.counted)(lambda x, times, out_shape: x[0] * times)
    with FlopCounterMode(display=False) as counter, ours.profiler.profile(with_flops=True) as prof:
        counted(ours.ones(3, 3), 5)
    assert counter.get_flop_counts() == {"Global": {ours.ops.tests.counted: 15}}
    assert sum(row.flops for row in prof.key_averages()) == 15
    with pytest.raises(RuntimeError, match="duplicate"):
        register_flop_formula([ours.ops.aten.mm])(len)


def test_the_table_is_printed_to_its_depth(capsys):
    model = ours.nn.Sequential(ours.nn.Linear(100, 100))
    with FlopCounterMode(depth=1) as counter:
        model(ours.ones(1, 100)) @ ours.ones(100, 100)
    assert capsys.readouterr().out.splitlines() == [
        "Module             FLOP    % Total",
        "--------------  -------  ---------",
        "Global          40.000K    100.00%",
        " - aten.addmm   20.000K     50.00%",
        " - aten.mm      20.000K     50.00%",
        " Sequential     20.000K     50.00%",
        "  - aten.addmm  20.000K     50.00%",
    ]
    assert "Sequential.0" in counter.get_table(2)


def test_a_checkpoint_counts_again_in_its_own_modules():
    def run(torch):
        model = torch.nn.Sequential(torch.nn.Linear(4, 4), torch.nn.Linear(4, 4))
        return torch.utils.checkpoint.checkpoint(model, leaf(torch, 2, 4), use_reentrant=False)

    found = counts(ours, run)
    assert found["Global"] == counts(theirs, run)["Global"]
    assert found["Sequential.0"] == {"aten.addmm": 2 * 64, "aten.mm": 2 * 64}
    assert found["Sequential.1"] == {"aten.addmm": 64, "aten.mm": 2 * 64}
