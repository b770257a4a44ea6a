"""From recorded LLVM code to machine code."""

from __future__ import annotations

import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import numpy as np
from llvmlite import ir

from . import disk_cache, host, notice
from .fingerprint import fingerprint

EFFORT = 2  # how hard LLVM works on the machine code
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


def load(record: Callable[[Any], object], *names: str) -> list[int]:
    """Loads what a function records in a module, and gives the addresses of these names in it."""
    keep_for_ever(engine := engine_of(record))
    return [engine.get_global_value_address(name) for name in names]


def engine_of(record: Callable[[Any], object]) -> Any:
    """The same code, which stays loaded only for as long as the result lives."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(_machine_code(record)))
    engine.finalize_object()
    return engine


def listing(record: Callable[[Any], object], assembly: bool) -> str:
    """What a function records, once it is optimised: as LLVM's code, or as the processor's."""
    with lock:
        record(module := new_module())
        optimised = optimise(module, machine := _machine())
        return str(machine.emit_assembly(optimised) if assembly else optimised)


def _machine_code(record: Callable[[Any], object]) -> bytes:
    """Looks on disk by the function's fingerprint, then by what it records, and then compiles."""
    shortcut = _key(record)
    if shortcut and (code := disk_cache.read(shortcut)):
        return code
    started, module = time.perf_counter(), new_module()
    record(module)
    key = _key(str(module))
    if not (key and (code := disk_cache.read(key))):
        code = _compile(module)
        notice.count_wait(time.perf_counter() - started)
        if key:
            disk_cache.write(key, code)
    if shortcut:
        disk_cache.write(shortcut, code)
    return code


def _key(source: object) -> bytes | None:
    versions = llvm.llvm_version_info, llvmlite.__version__, np.__version__, sys.version
    return fingerprint((source, _compile, new_module, llvm.get_process_triple(), versions))


def _compile(module: Any) -> bytes:
    machine = _machine()
    return bytes(machine.emit_object(optimise(module, machine)))


def _machine() -> Any:
    name, features = host.cpu()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(cpu=name, features=features, opt=EFFORT, jit=True)


def keep_for_ever(value: object) -> None:
    """Workers may still be spinning while Python shuts down, so what they use is never freed."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(value))


def c_function(name: str) -> int:
    """The address of a function of Python's C API."""
    return ctypes.cast(getattr(ctypes.pythonapi, name), ctypes.c_void_p).value or 0
