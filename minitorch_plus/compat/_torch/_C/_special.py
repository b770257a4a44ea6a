"""The functions of ``special``, under the names that pickles hold."""

from .... import special

vars().update({f"special_{name}": getattr(special, name) for name in vars(special)["__all__"]})
