import io

import numpy as np
import pytest
import torch
from oracle import assert_same, same, same_error, same_with_gradients, sample

import minitorch_plus as mt

X = sample(2, 3, 3) / 2
TRANSFORMS = {
    name: lambda D, name=name: getattr(D, f"{name}Transform")()
    for name in """Exp Sigmoid Softplus Tanh Abs Softmax StickBreaking LowerCholesky
        PositiveDefinite CorrCholesky""".split()
} | {
    "affine": lambda D: D.AffineTransform(1.0, -2.0, event_dim=1),
    "independent": lambda D: D.IndependentTransform(D.StickBreakingTransform(), 1),
    "reshape": lambda D: D.ReshapeTransform((3, 3), (9, 1, 1)),
    "cdf": lambda D: D.CumulativeDistributionTransform(D.Laplace(0.0, 2.0)),
    "cat": lambda D: D.CatTransform([D.ExpTransform(), D.TanhTransform()], -1, [1, 2]),
    "cat of batches": lambda D: D.CatTransform(
        [D.ExpTransform(), D.AffineTransform(0.0, 2.0, 1)], 1, [2, 1]
    ),
    "cat in an event": lambda D: D.CatTransform(
        [D.ExpTransform(), D.AffineTransform(0.0, 2.0, 1)], -1, [2, 1]
    ),
    "stack": lambda D: D.StackTransform([D.ExpTransform(), D.SigmoidTransform()], cache_size=1),
    "chain": lambda D: D.ComposeTransform(
        [D.ExpTransform(), D.PowerTransform(2.0), D.StickBreakingTransform()]
    ),
}
each_transform = pytest.mark.parametrize("make", TRANSFORMS.values(), ids=list(TRANSFORMS))
SETS = {
    name: lambda C, name=name: getattr(C, name)
    for name in torch.distributions.constraints.__all__
    if isinstance(
        getattr(torch.distributions.constraints, name), torch.distributions.constraints.Constraint
    )
    and name != "dependent"
} | {
    "less_than": lambda C: C.less_than(0.5),
    "interval": lambda C: C.interval(-1, 0.5),
    "cat": lambda C: C.cat([C.positive, C.unit_interval], -1, [1, 2]),
    "stack": lambda C: C.stack([C.positive, C.real, C.less_than(0)], -1),
}
each_set = pytest.mark.parametrize("make", SETS.values(), ids=list(SETS))


@each_transform
def test_a_transform_has_pytorchs_values_and_gradients(make):
    def program(lib, x):
        t = make(lib.distributions)
        y = t(x)
        return [y, t.inv(y * 1), *([t.log_abs_det_jacobian(x, y)] if t.bijective else [])]

    same_with_gradients(program, X, order=1)


@each_transform
def test_a_transform_describes_itself_as_pytorchs_does(make):
    def program(lib):
        t = make(lib.distributions)
        shape = t.forward_shape(lib.Size(X.shape))
        shapes = list(shape), list(t.inverse_shape(shape))
        dims = [u.domain.event_dim for u in (t, t.inv, t.with_cache())]
        return shapes, dims, repr(t), repr(t.inv), t.inv.inv is t, t.inv is t.inv, t.inv.bijective

    same(program)


@each_transform
@pytest.mark.parametrize(("writer", "reader"), [(mt, torch), (torch, mt)])
def test_a_transform_crosses(make, writer, reader):
    t, file = make(writer.distributions), io.BytesIO()
    # PyTorch's own inverses lose their transform when they are pickled.
    writer.save([t, t.inv if writer is mt else t], file)
    there, back = reader.load(io.BytesIO(file.getvalue()), weights_only=False)
    y = there(reader.tensor(X))
    np.testing.assert_allclose(y.numpy(), t(writer.tensor(X)).numpy())
    back = back if writer is mt else back.inv
    np.testing.assert_allclose(back(y).numpy(), t.inv(t(writer.tensor(X))).numpy())


@each_set
def test_a_constraint_holds_where_pytorchs_does_and_crosses(make):
    ours, theirs = (make(lib.distributions.constraints) for lib in (mt, torch))
    file = io.BytesIO()
    mt.save(ours, file)
    crossed = torch.load(io.BytesIO(file.getvalue()), weights_only=False)
    assert type(crossed) is type(theirs)
    assert (ours.is_discrete, ours.event_dim) == (theirs.is_discrete, theirs.event_dim)
    for x in X, np.tril(abs(X)), X @ X.transpose(0, 2, 1), X + X.transpose(0, 2, 1), np.eye(3):
        for other in theirs, crossed:
            assert_same(ours.check(mt.tensor(x)), other.check(torch.tensor(x)))


@each_set
@pytest.mark.parametrize("registry", ["biject_to", "transform_to"])
def test_a_constraints_transform_lands_in_it(make, registry):
    def program(lib, x):
        constraint = make(lib.distributions.constraints)
        try:
            t = getattr(lib.distributions, registry)(constraint)
        except NotImplementedError:
            return "none"
        assert constraint.check(t(x)).all()
        return repr(t), t(x), t.inv(t(x)), t.bijective and t.log_abs_det_jacobian(x, t(x))

    same(program, X)


def test_transforms_are_equal_when_their_settings_are():
    def program(lib, x):
        D = lib.distributions
        Own = type("Own", (D.Transform,), {})
        made = [
            [
                D.ExpTransform(),
                D.ExpTransform().inv,
                D.TanhTransform(1),
                Own(),
                D.AffineTransform(x, 2),
                D.AffineTransform(x, 3),
                D.ComposeTransform([D.PowerTransform(2.0)]),
            ]
            for _ in range(2)
        ]
        return [a == b for a in made[0] for b in made[1]]

    same(program, X)


@pytest.mark.parametrize("diag", [-2, -1, 0, 1])
def test_a_triangle_becomes_a_vector_and_back(diag):
    utils = mt.distributions.utils
    vector = utils.tril_matrix_to_vec(mt.tensor(X), diag)
    assert_same(vector, torch.distributions.utils.tril_matrix_to_vec(torch.tensor(X), diag))
    assert_same(utils.vec_to_tril_matrix(vector, diag), torch.tensor(X).tril(diag))


@pytest.mark.parametrize(
    "bad",
    [
        lambda D, x: D.CorrCholeskyTransform()(x[..., :2]),
        lambda D, x: D.CorrCholeskyTransform().inverse_shape((2, 3)),
        lambda D, x: D.StickBreakingTransform().forward_shape(()),
        lambda D, x: D.ReshapeTransform((2,), (3,)),
        lambda D, x: D.ReshapeTransform((2,), (2, 1)).forward_shape(x.shape),
        lambda D, x: D.IndependentTransform(D.ExpTransform(), 4)(x),
        lambda D, x: D.CatTransform([D.ExpTransform()], 0, [3])(x),
        lambda D, x: D.StackTransform([D.ExpTransform()])(x),
        lambda D, x: D.StackTransform([abs]),
    ],
)
def test_values_that_do_not_fit_are_refused(bad):
    same_error(lambda lib, x: bad(lib.distributions, x), X)
