import io
import pickle
from pathlib import Path

import numpy as np
import pytest
import torch
from distributions.cases import CASES, A, B, each_case
from oracle import same, same_error

import minitorch_plus as mt


def exercise(lib, d):
    d = d.expand((2, *d.batch_shape))
    lib.manual_seed(0)
    x = d.sample()
    return x.double().numpy(), d.log_prob(x).detach().numpy()


def assert_alike(found, wanted):
    for a, b in zip(found, wanted, strict=True):
        np.testing.assert_allclose(a, b, rtol=1e-6)


@each_case
@pytest.mark.parametrize(("writer", "reader"), [(mt, torch), (torch, mt), (mt, mt)])
def test_a_saved_distribution_draws_and_scores_as_before(make, writer, reader):
    d, file = make(writer.distributions, writer.tensor(A), writer.tensor(B)), io.BytesIO()
    if writer is torch and make is CASES["Gumbel"]:
        # PyTorch's pickles lose inverse transforms, so it can't draw from this itself either.
        d.transforms = []
    writer.save(d, file)
    loaded = reader.load(io.BytesIO(file.getvalue()), weights_only=False)
    assert_alike(exercise(reader, loaded), exercise(writer, d))


@each_case
def test_a_distribution_survives_pickling(make):
    d = make(mt.distributions, mt.tensor(A), mt.tensor(B))
    assert_alike(exercise(mt, pickle.loads(pickle.dumps(d))), exercise(mt, d))


def test_what_the_first_release_saved_still_works():
    saved = mt.load(Path(__file__).with_name("release_0_1.pt"), weights_only=False)
    for name, d in saved["distributions"].items():
        assert_alike(
            exercise(mt, d), exercise(mt, CASES[name](mt.distributions, mt.tensor(A), mt.tensor(B)))
        )
    assert [c.check(mt.tensor([0.5, 2.0])).tolist() for c in saved["constraints"]] == [
        True,
        [True, False],
        [True, True],
    ]
    assert saved["transform"](mt.zeros(1)).tolist() == [0.5, 0.5]


def test_a_subclass_with_its_own_init_expands_through_its_base():
    def program(lib, a, b):
        D = lib.distributions

        class Tagged(D.Gamma):
            def __init__(self, a, tag):
                super().__init__(a, 2.0)
                self.tag = tag

            def expand(self, batch_shape, _instance=None):
                new = super().expand(batch_shape, self._get_checked_instance(Tagged, _instance))
                return new, hasattr(new, "tag")

        new, copied = Tagged(a, D.Normal(b[:2], 1)).expand((4, 2, 3))
        return type(new) is Tagged, new.mean, copied

    same(program, A, B)


def test_a_subclass_with_its_own_init_must_define_expand():
    def program(lib):
        class Standard(lib.distributions.Normal):
            def __init__(self):
                super().__init__(0.0, 1.0)

        Standard().expand((2,))

    same_error(program, match="expand")


def test_a_subclass_may_skip_its_bases_init():
    def program(lib, a):
        D = lib.distributions

        class Shifted(D.LogNormal):
            def __init__(self, loc):
                super(D.LogNormal, self).__init__(D.Normal(loc + 1, 1.0), D.ExpTransform())

        class Unit(D.Normal):
            def __init__(self, loc):
                self.loc, self.scale = loc, lib.ones_like(loc)
                super(D.Normal, self).__init__(loc.shape)

        return Shifted(a).mean, Unit(a).log_prob(a)

    same(program, A)


def test_a_transform_or_a_distribution_may_be_a_module_too():
    def program(lib, a):
        D = lib.distributions

        class Shift(D.Transform, lib.nn.Module):
            domain = codomain = D.constraints.real
            __hash__ = object.__hash__

            def __init__(self):
                super().__init__(cache_size=1)
                self.by = lib.nn.Parameter(a)

            def _call(self, x):
                return x + self.by

        prior = type("Prior", (D.Normal, lib.nn.Module), {})(a, 1.0)
        prior.register_buffer("extra", a)
        return Shift().inv.inv(a), Shift().state_dict(), prior.state_dict()

    same(program, A)


def test_a_subclass_of_a_fixed_set_has_its_own_transform():
    D = mt.distributions
    Own = type("_Own", (type(D.constraints.simplex),), {})
    registry = D.constraint_registry.ConstraintRegistry()
    registry.register(D.constraints.simplex, lambda _: D.SoftmaxTransform())
    registry.register(Own, lambda _: D.StickBreakingTransform())
    assert registry(Own()) == D.StickBreakingTransform()
    assert registry(pickle.loads(pickle.dumps(D.constraints.simplex))) == D.SoftmaxTransform()
    assert repr(Own()) == "Own()" and Own().check(mt.tensor([0.5, 0.5]))
