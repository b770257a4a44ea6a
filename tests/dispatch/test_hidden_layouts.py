"""A result that its kernel left in another order must look exactly like a row-major one."""

import copy
import pickle

import numpy as np
import pytest
from oracle import sample

import minitorch_plus as torch
from minitorch_plus._dispatch import Primitive, bind


class Scramble(Primitive):
    def infer(self, x):
        return x.like()

    def forward(self, x):
        return np.ascontiguousarray(x.transpose(0, 2, 3, 1)).transpose(0, 3, 1, 2)

    def vjp(self, node, grad):
        return bind(self, grad)


def write_through_an_earlier_alias(x):
    alias = x.detach()
    x[0].detach().zero_()
    alias.data.mul_(2)
    return x + alias


def write_before_it_is_revealed(x):
    alias = x.data
    x.mul_(3)
    return alias.view(-1) + x.view(-1)


def write_through_numpy(x):
    x.detach().numpy().reshape(-1)[1] = 7
    return x


def saved_and_then_revealed(x):
    y = x * x
    return y + x.view(-1)[3]


def seeded(draw):
    def program(x):
        torch.manual_seed(0)
        return draw(x)

    return program


PROGRAMS = [
    lambda x: x,
    lambda x: x.view(-1),
    lambda x: x[:, 1],
    lambda x: x.as_strided((3,), (2,), 1),
    lambda x: x.clone(),
    lambda x: x.contiguous(),
    lambda x: x.contiguous(memory_format=torch.channels_last),
    lambda x: x.float(),
    lambda x: x.half().exp(),
    lambda x: x.relu() + 1,
    lambda x: x * torch.ones(3, 1, 1),
    lambda x: x + torch.ones(5, 4, 3, 2).permute(3, 2, 1, 0),
    lambda x: torch.ones(5, 4, 3, 2).permute(3, 2, 1, 0) + x,
    lambda x: x + torch.ones(5, 4).t(),
    lambda x: x.sum(0),
    lambda x: x.argmax(),
    lambda x: x.cumsum(1),
    lambda x: x.flip(1),
    lambda x: x.sort(1).values,
    lambda x: x[x > 0],
    lambda x: x.where(x > 0, 0),
    lambda x: torch.cat([x, x], 1),
    lambda x: torch.zeros_like(x),
    lambda x: torch.neg(x.detach(), out=torch.empty(0, dtype=x.dtype)),
    lambda x: torch.tensor(x.detach().untyped_storage().tolist()),
    lambda x: torch.from_dlpack(x.detach()),
    lambda x: x.to_sparse().to_dense(),
    lambda x: copy.deepcopy(x.detach()),
    lambda x: pickle.loads(pickle.dumps(x)).detach(),
    seeded(lambda x: x.detach().normal_()),
    seeded(torch.rand_like),
    seeded(torch.nn.functional.dropout),
    write_through_an_earlier_alias,
    write_before_it_is_revealed,
    write_through_numpy,
    saved_and_then_revealed,
]


def observations(program, make):
    leaf = torch.tensor(sample(2, 3, 4, 5), requires_grad=True)
    y = program(make(leaf))
    seen = [y.stride(), y.is_contiguous(), y.storage_offset(), y.dtype]
    if y.requires_grad:
        y.backward(torch.tensor(sample(*y.shape)).to(y.dtype))
        seen += [leaf.grad.stride(), leaf.grad.view(-1).round(decimals=9).tolist()]
    return [*seen, y.detach().numpy().strides, y.double().round(decimals=9).tolist()]


@pytest.mark.parametrize("program", PROGRAMS)
def test_users_cannot_tell(program):
    hidden = observations(program, lambda leaf: bind(Scramble(), leaf))
    assert hidden == observations(program, torch.clone)


def test_the_layout_stays_hidden_through_element_wise_ops():
    y = bind(Scramble(), torch.ones(2, 3, 4, 5)).relu().add_(1) * 2
    assert y.is_contiguous()
    assert not y._data.flags.c_contiguous


def test_dimensions_of_length_one_get_their_natural_strides():
    assert bind(Scramble(), torch.ones(2, 3, 1, 1)).stride() == (3, 1, 1, 1)
