import pytest
import random_programs

PROGRAMS_IN_A_TEST = 50


@pytest.mark.parametrize("first", range(0, 1000, PROGRAMS_IN_A_TEST))
def test_values_gradients_and_views_are_pytorchs(first):
    for seed in range(first, first + PROGRAMS_IN_A_TEST):
        random_programs.check(seed)
