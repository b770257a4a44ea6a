"""The older home of ``func.functional_call``. For captum."""

from .....func import functional_call as functional_call
