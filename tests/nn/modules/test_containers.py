from collections import OrderedDict

import pytest
from oracle import same, same_error


@pytest.mark.parametrize("kind", ["Sequential", "ModuleList"])
def test_sequences_edit_like_lists(kind):
    def program(lib):
        nn, seen = lib.nn, []
        row = getattr(nn, kind)()
        row.extend(nn.Sequential(nn.ReLU(), nn.ReLU(), nn.Tanh())).append(nn.Sequential(nn.ELU()))
        row.insert(1, nn.Identity())
        row[-3] = nn.GELU()
        seen += [repr(row), repr(row[1:4]), repr(row + row), repr(row.pop(-1))]
        del row[::3]
        row += row[:1]
        return [*seen, repr(row), len(row), repr(row[:0])]

    same(program)


def test_sequential_keeps_names_and_repeats():
    def program(lib):
        chain = lib.nn.Sequential(OrderedDict(a=lib.nn.ReLU(), b=lib.nn.Tanh()))
        seen = [repr(chain[1:]), repr(2 * chain), chain(lib.ones(2))]
        chain = 2 * chain
        chain *= 2
        return [*seen, repr(chain)]

    same(program)


def test_dictionaries_and_parameter_lists_follow_pytorch():
    def program(lib):
        nn = lib.nn
        layers = nn.ModuleDict({"z": nn.ReLU(), "a": nn.Tanh()})
        layers.update([("m", nn.ELU())])
        table = nn.ParameterDict({"z": lib.ones(2), "a": lib.zeros(1, 2).double(), "n": 3})
        table |= nn.ParameterDict([("y", lib.ones(1)), ("b", lib.ones(3))])
        row = nn.ParameterList([lib.ones(2), "text"]).append(nn.Parameter(lib.zeros(3)))
        seen = [repr(layers.pop("z")), table.popitem(), table.get("q", 5), list(reversed(table))]
        return [*seen, *map(repr, (layers, table, row, row[1:])), table.state_dict(), row[-1]]

    same(program)


@pytest.mark.parametrize(
    "program",
    [
        lambda t: t.nn.Sequential(t.nn.ReLU())[1],
        lambda t: t.nn.Sequential([t.nn.ReLU()]),
        lambda t: t.nn.Sequential() * 0,
        lambda t: t.nn.ModuleList()(1),
        lambda t: t.nn.ModuleDict({"a.b": t.nn.ReLU()}),
        lambda t: t.nn.ModuleDict({"keys": t.nn.ReLU()}),
        lambda t: t.nn.ParameterList(t.ones(2)),
        lambda t: t.nn.ParameterDict()[0],
    ],
)
def test_bad_input_raises_pytorchs_error(program):
    same_error(program)
