# ARM64 Linux under QEMU. It is 10 to 20 times slower than the host, and it doesn't reorder memory
# as a real chip does.

# This machine's version, so that its bytecode needn't be made under emulation.
version=$(python -c 'import sysconfig; print(sysconfig.get_python_version())')

set_up() {
  foreign_python linux-aarch64 sysroot_linux-aarch64
  foreign_packages "$home/python/lib/python$version/site-packages" \
    --platform manylinux_2_28_aarch64 --platform manylinux_2_27_aarch64 --platform manylinux2014_aarch64
  # With -0, this script is `sys.executable`, so the tests can start more Pythons.
  cat > "$home/python/bin/emulated" << SCRIPT
#!/bin/sh
exec qemu-aarch64 -cpu cortex-a72 -L "$home/python/aarch64-conda-linux-gnu/sysroot" \\
  -E "LD_LIBRARY_PATH=$home/python/lib" -0 "\$0" "$home/python/bin/python$version" "\$@"
SCRIPT
  chmod +x "$home/python/bin/emulated"
}

check() {
  need_debian qemu-aarch64 qemu-user
  python -m compileall -q minitorch_plus
  select_tests tests/kernels/test_{cores,language,runtime}.py \
    tests/serialization/test_model_files.py tests/ops/storages/test_mapped_files.py
  # QEMU itself aborts if a forked child starts a thread.
  env -u OPENBLAS_CORETYPE PYTHONPATH="$PWD" "$home/python/bin/emulated" -m pytest "${tests[@]}" \
    --deselect tests/kernels/test_runtime.py::test_the_pool_starts_again_in_a_forked_child
}
