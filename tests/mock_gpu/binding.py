"""Puts Python functions in the place of CuPy's calls into CUDA.

CuPy's compiled modules call ``runtime`` and ``driver`` through C pointers, which they take from the
capsules in ``__pyx_capi__`` as they are imported. Each capsule is named after its C signature. From
that we write a C function that calls ours, and that hands back any exception as Cython expects.
"""

import ctypes
import re

from .building import library

_PRELUDE = """
#include <stddef.h>
#include <stdint.h>
struct PyObject;
extern "C" {
PyObject* PyObject_CallFunction(PyObject*, const char*, ...);
double PyFloat_AsDouble(PyObject*);
long long PyLong_AsLongLong(PyObject*);
void Py_DecRef(PyObject*);
PyObject* handlers[256];
}
template <class Result, class Read> Result take(PyObject* result, Read read, Result failure) {
  Result value = result ? read(result) : failure;
  Py_DecRef(result);
  return value;
}
"""
_RETURNS = {
    "int": "take<int>({}, PyLong_AsLongLong, -1)",
    "unsigned int": "take<unsigned>({}, PyLong_AsLongLong, -1)",
    "intptr_t": "take<intptr_t>({}, PyLong_AsLongLong, 0)",
    "float": "take<float>({}, PyFloat_AsDouble, 0)",
}


def _python(name, result, *parameters):
    return ctypes.PYFUNCTYPE(result, *parameters)((name, ctypes.pythonapi))


_keep_for_ever = _python("Py_IncRef", None, ctypes.py_object)
_name_of = _python("PyCapsule_GetName", ctypes.c_char_p, ctypes.py_object)
_repoint = _python("PyCapsule_SetPointer", ctypes.c_int, ctypes.py_object, ctypes.c_void_p)


def replace(*pairs):
    """For each of CuPy's modules and one of ours, ours takes over the functions that both name."""
    jobs = [
        (real, name, function)
        for real, mock in pairs
        for name, function in vars(mock).items()
        if callable(function) and name in real.__pyx_capi__
    ]
    signatures = [_name_of(real.__pyx_capi__[name]).decode() for real, name, _ in jobs]
    forwarders = library(_PRELUDE + "".join(map(_forwarder, range(len(jobs)), signatures)))
    handlers = (ctypes.c_void_p * len(jobs)).in_dll(forwarders, "handlers")
    for number, (real, name, function) in enumerate(jobs):
        _keep_for_ever(function)  # CuPy's objects call it as Python shuts down
        handlers[number] = id(function)
        _repoint(
            real.__pyx_capi__[name], ctypes.cast(forwarders[f"forward{number}"], ctypes.c_void_p)
        )
        setattr(real, name, function)


def _forwarder(number, signature):
    result, listed = (part.strip() for part in re.fullmatch(r"(.*?)\((.*)\)", signature).groups())
    types = [kind for kind in listed.split(", ") if kind != "void" and "__pyx" not in kind]
    parameters = ", ".join(f"{kind} a{at}" for at, kind in enumerate(types))
    codes = "".join("O" if "*" in kind else "L" for kind in types)
    given = "".join(f", a{at}" if c == "O" else f", (long long)a{at}" for at, c in enumerate(codes))
    call = f'PyObject_CallFunction(handlers[{number}], "({codes})"{given})'
    result, body = (
        (result, _RETURNS[result].format(call)) if result in _RETURNS else ("void*", call)
    )
    return f'extern "C" {result} forward{number}({parameters}) {{ return {body}; }}\n'
