"""Which tests need what Windows or macOS lacks. Those of ``tests/platforms`` say so themselves."""

import fnmatch
import sys

# Files, which may not even be imported there.
FILES_FOR_LINUX = ["cuda/*", "distributed/test_faults.py", "distributed/test_jobs.py"]
FILES_FOR_UNIX = [
    "cli/test_link.py",
    "distributed/*",
    "serialization/fuzz_readers.py",
    "serialization/test_atomic_saves.py",
]
TESTS_FOR_UNIX = [
    # They fork, send signals or start MPI.
    "test_another_process_writes_to_shared_memory?fork",
    "test_spawn_shares_tensors_and_reports_failures",
    "test_the_service_answers_over_tcp_until_it_is_stopped",
    "test_two_processes_learn_the_same_weights_as_one",
    # They make pipes or links, or set permissions.
    "test_streams_wrappers_and_pipes_work",
    "test_shards_may_be_zip_files_behind_links",
    "test_an_entry_is_read_only_if_it_is_private_and_under_its_own_key",
]


def files_to_ignore():
    unix = FILES_FOR_UNIX if sys.platform == "win32" else []
    return [] if sys.platform == "linux" else FILES_FOR_LINUX + unix


def needs_unix(test):
    return any(fnmatch.fnmatch(test, f"*::{pattern}*") for pattern in TESTS_FOR_UNIX)
