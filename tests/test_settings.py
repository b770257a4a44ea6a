import numpy as np
import pytest
import torch as real
from oracle import same, same_error

import minitorch_plus as torch
from minitorch_plus._ops.creation.unset import unset_value


@pytest.fixture(autouse=True)
def defaults_come_back():
    yield
    for lib in (torch, real):
        lib.use_deterministic_algorithms(False)
        lib.set_warn_always(False)


@pytest.mark.parametrize("mode", [0, 1, 2, "default", "warn", "error"])
def test_the_debug_mode_is_the_two_deterministic_switches(mode):
    def program(lib):
        lib.set_deterministic_debug_mode(mode)
        warns = lib.is_deterministic_algorithms_warn_only_enabled()
        return lib.get_deterministic_debug_mode(), lib.are_deterministic_algorithms_enabled(), warns

    same(program)


def test_bad_modes():
    same_error(lambda lib: lib.set_deterministic_debug_mode("loud"), match="loud")
    same_error(lambda lib: lib.use_deterministic_algorithms(True, warn_only=1))


def test_warn_always_is_remembered():
    same(lambda lib: (lib.set_warn_always(True), lib.is_warn_always_enabled()))


def test_the_configuration_names_what_computes():
    assert f"numpy {np.__version__}" in torch.__config__.show()
    assert f"get_num_threads(): {torch.get_num_threads()}" in torch.__config__.parallel_info()


@pytest.mark.parametrize("name", "bool uint8 int64 float16 float32 complex64".split())
def test_deterministic_mode_fills_new_memory(name):
    def program(lib):
        lib.use_deterministic_algorithms(True)
        x = lib.zeros(3, dtype=getattr(lib, name))
        return x.new_empty(2), lib.empty_like(x), x.new_empty_strided((2,), (2,)), x[1:].resize_(4)

    same(program)


def test_the_filling_can_be_turned_off(monkeypatch):
    torch.use_deterministic_algorithms(True)
    monkeypatch.setattr(torch.utils.deterministic, "fill_uninitialized_memory", False)
    assert unset_value(torch.float32) is None
    same_error(lambda lib: setattr(lib.utils.deterministic, "fill_uninitialized_memory", 1))
