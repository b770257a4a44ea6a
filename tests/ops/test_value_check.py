"""A check of values lets meta tensors pass, and is repeated when a recording is replayed."""

import pytest

import minitorch_plus as mt
import minitorch_plus.nn.functional as F
from minitorch_plus._transforms.recording import Recording

# Each takes a (3, 4) tensor and three indices, of which -5 is wrong.
PROGRAMS = {
    "subscript": (lambda x, i: x[i, i], IndexError),
    "gather": (lambda x, i: x.gather(1, i[:, None]), RuntimeError),
    "scatter": (lambda x, i: x.scatter(1, i[:, None], 1.0), RuntimeError),
    "index_add": (lambda x, i: x.index_add(0, i, x), IndexError),
    "embedding": (lambda x, i: F.embedding(i, x, max_norm=1), IndexError),
    "embedding_bag": (lambda x, i: F.embedding_bag(i[None], x, padding_idx=0), RuntimeError),
    "one_hot": (lambda x, i: F.one_hot(i, 4), RuntimeError),
    "cross_entropy": (F.cross_entropy, IndexError),
    "nll_loss": (F.nll_loss, IndexError),
    "multi_margin_loss": (F.multi_margin_loss, RuntimeError),
    "poisson": (lambda x, i: mt.poisson(i.float()), RuntimeError),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_meta_tensors_pass_and_a_replay_refuses_bad_values(name):
    program, error = PROGRAMS[name]
    x, indices = mt.ones(3, 4), mt.tensor([2, 0, 1])
    with Recording([x, indices]) as recording:
        result = program(x, indices)
    assert program(x.to("meta"), indices.to("meta")).shape == result.shape
    with pytest.raises(error, match="-5"):
        recording.replay([x, mt.tensor([2, -5, 1])], [result])
