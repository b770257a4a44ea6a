# Windows under Wine. It runs at nearly full speed, and locks open files as Windows does.

version=3.13
export WINEPREFIX=$home/wine WINEDEBUG=-all WINEPATH="Z:$home/python/Library/bin"
export WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b"
need_debian wine wine wine64

set_up() {
  foreign_python win-64
  rm "$home/python/DLLs/_wmi.pyd" # Wine 8 aborts in it, and `platform` does without
  foreign_packages "$home/python/Lib/site-packages" --no-compile --platform win_amd64 colorama
  wine winecfg -v win10 > /dev/null 2>&1
}

check() {
  select_tests tests/kernels/test_{cores,disk_cache,language,products,runtime}.py \
    tests/serialization/test_{bad,model}_files.py tests/ops/storages/test_mapped_files.py \
    tests/cli/test_demo.py tests/cli/test_run.py::test_a_program_sees_what_python_would_show_it \
    tests/hub tests/memory tests/profiler
  # Python doesn't start under Wine if its error stream is a file, hence the pipe.
  PYTHONPATH="Z:$PWD" wine "$home/python/python.exe" -m pytest "${tests[@]}" < /dev/null 2>&1 |
    tee "$home/log"
  tail -n 1 "$home/log" | grep -q " passed" # when Wine aborts a program, its status can be 0
}
