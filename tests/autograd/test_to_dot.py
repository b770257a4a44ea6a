import shutil
from xml.etree import ElementTree

import pytest

import minitorch_plus as torch
from minitorch_plus.autograd import to_dot

NAME = 'a"]; x -> y [label="<b>&amp;\\N\\'


def test_a_shared_node_is_drawn_once_with_an_edge_for_each_use():
    x = torch.ones(2, requires_grad=True)
    y = x.tanh()
    text = to_dot((y * y).sum(), {"weight": x})
    assert (text.count("TanhBackward"), text.count('"weight"'), text.count("->")) == (1, 1, 5)


def test_a_deep_graph_does_not_recurse():
    y = torch.ones(1, requires_grad=True)
    for _ in range(3000):
        y = y + 1
    assert to_dot(y).count("AddBackward") == 3000


def test_names_are_escaped():
    x = torch.ones(1, requires_grad=True)
    assert r'"a\"]; x -> y [label=\"<b>&amp;amp;\\N\\"' in to_dot(x.exp(), {NAME: x})


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_the_picture_shows_a_name_as_it_was_written():
    x = torch.ones(1, requires_grad=True)
    assert NAME in ElementTree.fromstring(to_dot(x.exp(), {NAME: x})._repr_svg_()).itertext()


def test_without_graphviz_there_is_only_text(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert to_dot(torch.ones(1))._repr_svg_() is None


def test_only_tensors_are_drawn():
    with pytest.raises(TypeError, match="float"):
        to_dot(1.0)
