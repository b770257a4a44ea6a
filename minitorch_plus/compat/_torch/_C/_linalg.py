"""The functions of ``linalg``, under the names that pickles hold."""

from .... import linalg

vars().update({f"linalg_{name}": getattr(linalg, name) for name in vars(linalg)["__all__"]})
