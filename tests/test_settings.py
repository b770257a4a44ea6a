import numpy as np
import pytest
import torch as real
from oracle import same, same_error

import minitorch_plus as torch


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
