import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as torch
from minitorch_plus._transforms.recording import Recording

KINDS = pytest.mark.parametrize("kind", [np.float64, np.complex128])
SQUARE = {
    "inv": lambda t, a, b: t.linalg.inv_ex(a),
    "solve": lambda t, a, b: t.linalg.solve_ex(a, b),
    "solve a vector": lambda t, a, b: t.linalg.solve(a, b[:, 0]),
    "solve from the right": lambda t, a, b: t.linalg.solve(a, b.mT, left=False),
    "triangle": lambda t, a, b: t.linalg.solve_triangular(a, b, upper=False),
    "unit triangle": lambda t, a, b: t.linalg.solve_triangular(
        a, b.mT, upper=True, left=False, unitriangular=True
    ),
    "triangular_solve": lambda t, a, b: b.triangular_solve(a, False, True).solution,
    "cholesky": lambda t, a, b: t.linalg.cholesky(a @ a.mH, upper=True),
    "cholesky_solve": lambda t, a, b: t.cholesky_solve(b, a.tril()),
    "cholesky_inverse": lambda t, a, b: t.linalg.cholesky(a @ a.mH).mH.cholesky_inverse(True),
    "lu_solve": lambda t, a, b: b.lu_solve(*a.lu()),
    "adjoint lu_solve": lambda t, a, b: t.linalg.lu_solve(*t.linalg.lu_factor(a), b, adjoint=True),
    "det": lambda t, a, b: a.det(),
    "slogdet": lambda t, a, b: t.linalg.slogdet(a),
    "logdet": lambda t, a, b: (a @ a.mH).logdet(),
    "tensorinv": lambda t, a, b: t.linalg.tensorinv(a[0].view(2, 2, 4)),
    "tensorsolve": lambda t, a, b: t.linalg.tensorsolve(a[0].view(4, 2, 2), b[:, 0]),
}


@KINDS
@pytest.mark.filterwarnings("ignore:torch.*deprecated")
@pytest.mark.parametrize("name", SQUARE)
def test_values_and_two_derivatives_match(name, kind):
    a, b = sample(2, 4, 4, dtype=kind) + 2 * np.eye(4), sample(4, 3, dtype=kind)
    same_with_gradients(SQUARE[name], a, b, tolerance=1e-7)


@pytest.mark.parametrize("upper", [True, False])
@pytest.mark.parametrize("unit", [True, False])
def test_a_large_triangle_ignores_its_other_half(upper, unit):
    a = sample(2, 75, 75) / 9 + np.eye(75)
    a += (np.tril if upper else np.triu)(np.full((75, 75), np.nan), -1 if upper else 1)
    same(
        lambda t, a, b: t.linalg.solve_triangular(a, b, upper=upper, unitriangular=unit),
        a,
        sample(75, 2),
    )


@pytest.mark.parametrize("driver", ["gels", "gelsy", "gelsd", "gelss"])
@pytest.mark.parametrize("shape", [(6, 3), (3, 6), (2, 5, 4)])
def test_lstsq_fills_in_what_its_driver_does(driver, shape):
    a, b = sample(*shape), sample(*shape[:-1], 2)
    same(lambda t, a, b: t.linalg.lstsq(a, b, driver=driver), a, b)
    same_with_gradients(lambda t, a, b: t.linalg.lstsq(a, b, driver=driver)[:2], a, b)


def test_lstsq_takes_the_shortest_solution_of_a_deficient_system():
    found = torch.linalg.lstsq(torch.ones(3, 2), torch.tensor([1.0, 2.0, 3.0]), driver="gelsd")
    assert found.solution.tolist() == pytest.approx([1, 1])
    assert (found.rank.item(), found.residuals.numel()) == (1, 0)


def test_info_names_the_matrix_that_failed_and_the_others_are_right():
    a = np.array([[[2.0, 1], [1, 2]], [[1, 2], [2, 4]], [[0, 0], [0, 1]]])
    for name in ("inv_ex", "cholesky_ex", "lu_factor_ex", "ldl_factor_ex"):
        same(lambda t, a, name=name: [(r := getattr(t.linalg, name)(a))[0][0], r.info], a)
    for function in (torch.linalg.inv, torch.linalg.cholesky, torch.linalg.lu_factor):
        with pytest.raises(torch.linalg.LinAlgError, match="Batch element 1"):
            function(torch.tensor(a))


def test_the_gradient_of_a_zero_determinant_is_the_cofactors():
    a = torch.tensor([[[1.0, 2], [2, 4]], [[1, 2], [3, 4]]], requires_grad=True)
    a.det().sum().backward()
    np.testing.assert_allclose(a.grad.numpy(), [[[4, -2], [-2, 1]], [[4, -3], [-2, 1]]], 1e-5)


@KINDS
def test_a_zero_determinant_has_the_same_gradient_when_a_graph_is_kept(kind):
    values = sample(2, 3, 3, dtype=kind)
    values[0, :, 1] = 0
    a = torch.tensor(values, requires_grad=True)
    columns = np.moveaxis(values, -1, 0)
    cofactors = np.stack([np.cross(columns[j - 2], columns[j - 1]) for j in range(3)], -1)
    for keep in (False, True):
        (found,) = torch.autograd.grad(a.det().real.sum(), a, create_graph=keep)
        np.testing.assert_allclose(found.tolist(), cofactors.conj(), atol=1e-12)


def test_a_zero_determinant_of_real_matrices_has_a_second_derivative():
    values = sample(2, 3, 3)
    values[0, :, 1] = 0
    assert torch.autograd.gradgradcheck(torch.det, torch.tensor(values, requires_grad=True))


def test_a_recording_checks_new_matrices_too():
    a = torch.eye(2)
    with Recording([a]) as recording:
        inverse = torch.linalg.inv(a)
    assert recording.replay([2 * a], [inverse])[0].tolist() == [[0.5, 0], [0, 0.5]]
    with pytest.raises(torch.linalg.LinAlgError, match="singular"):
        recording.replay([0 * a], [inverse])


def test_small_determinants_are_exact_and_large_ones_match():
    assert torch.det(2 * torch.eye(3, dtype=torch.float64)).item() == 8
    same(lambda t, a: a.det(), sample(20, 20))


@pytest.mark.parametrize(
    "call",
    [
        lambda t, a: t.linalg.inv(a[:2]),
        lambda t, a: t.linalg.inv(a[0]),
        lambda t, a: t.linalg.inv(a.long()),
        lambda t, a: t.linalg.inv(a.half()),
        lambda t, a: t.linalg.inv([[1.0]]),
        lambda t, a: t.linalg.solve(a, a[:2]),
        lambda t, a: t.linalg.solve(a, a.float()),
        lambda t, a: t.linalg.solve(a.expand(2, 3, 3), a.expand(4, 3, 3)),
        lambda t, a: t.linalg.lstsq(a, a, driver="best"),
        lambda t, a: t.linalg.lu_solve(a, t.tensor([1, 2, 9], dtype=t.int32), a),
        lambda t, a: t.cholesky_inverse(a * 0),
    ],
)
def test_bad_systems_are_refused(call):
    same_error(call, sample(3, 3))
