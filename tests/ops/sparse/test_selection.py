import pytest
from oracle import sample

import minitorch_plus as mt


@pytest.mark.parametrize("layout", [mt.sparse_coo, mt.sparse_csc])
@pytest.mark.parametrize("dense_dim", [0, 1])
@pytest.mark.parametrize(
    "program",
    [
        lambda x: x[1],
        lambda x: x[-1, 2],
        lambda x: x[..., 1],
        lambda x: x[1:, 1::2],
        lambda x: x[:, :0],
        lambda x: x.unsqueeze(1),
        lambda x: x.unsqueeze(-1),
        lambda x: x.narrow_copy(-1, 1, 2),
        lambda x: x.index_select(0, mt.tensor([2, 0, 2])),
        lambda x: x.index_select(-1, mt.tensor([1, 1])),
        lambda x: mt.cat([x, x[:1] * 2]),
        lambda x: mt.cat([x, x * 2], -1),
        lambda x: mt.stack([x, x * 2]),
    ],
)
def test_parts_and_joins_are_those_of_the_dense_tensor(program, dense_dim, layout):
    leaf = mt.tensor(sample(*(3, 4, 3)[: 2 + dense_dim]), requires_grad=True)
    sparse = program(leaf.relu().to_sparse(layout=layout, dense_dim=dense_dim)).to_dense()
    dense = program(leaf.relu())
    assert mt.equal(sparse, dense)
    seed = mt.tensor(sample(*dense.shape))
    mt.testing.assert_close(*(mt.autograd.grad(y, leaf, seed) for y in (sparse, dense)))


@pytest.mark.parametrize("index", [3, -4])
def test_an_index_out_of_range_is_refused(index):
    with pytest.raises(IndexError, match=str(index)):
        mt.eye(3).to_sparse().index_select(0, mt.tensor([index]))
