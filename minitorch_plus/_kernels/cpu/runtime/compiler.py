"""From recorded LLVM code to machine code."""

from __future__ import annotations

import ctypes
import os
import threading
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir

from . import host

lock = threading.RLock()  # for recording as well as compiling
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
    )

llvm.initialize_native_target()
llvm.initialize_native_asmprinter()


def new_module(triple: str | None = None) -> Any:
    """An empty module, for this machine unless told otherwise."""
    module = ir.Module()
    module.triple = triple or llvm.get_process_triple()
    return module


def optimise(module: Any, machine: Any) -> Any:
    """Kernels are written as they should run, so a few cleaning passes are enough."""
    parsed = llvm.parse_assembly(str(module))
    parsed.data_layout = str(machine.target_data)
    parsed.verify()
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_instruction_combine_pass()
    passes.add_simplify_cfg_pass()
    passes.add_loop_rotate_pass()
    passes.run(parsed, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
    return parsed


def load(module: Any, *names: str) -> list[int]:
    """Compiles a module into this process, and gives the addresses of these functions."""
    name, features = host.cpu()
    target = llvm.Target.from_triple(module.triple)
    machine = target.create_target_machine(cpu=name, features=features, opt=2, jit=True)
    engine = llvm.create_mcjit_compiler(optimise(module, machine), machine)
    engine.finalize_object()
    keep_for_ever(engine)
    return [engine.get_function_address(name) for name in names]


def keep_for_ever(value: object) -> None:
    """Workers may still be spinning while Python shuts down, so what they use is never freed."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(value))


def c_function(name: str) -> int:
    """The address of a function of Python's C API."""
    return ctypes.cast(getattr(ctypes.pythonapi, name), ctypes.c_void_p).value or 0
