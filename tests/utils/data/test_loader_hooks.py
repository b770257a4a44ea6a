"""The private parts of a loader that libraries override or call."""

import multiprocessing

from minitorch_plus.utils.data import DataLoader


def test_a_subclass_can_wrap_the_iterator():
    class Summing(DataLoader):
        def _get_iterator(self):
            return (batch.sum().item() for batch in super()._get_iterator())

    assert list(Summing(range(5), batch_size=2)) == [1, 5, 4]


def test_persistent_workers_can_be_dismissed_and_start_again():
    before = set(multiprocessing.active_children())
    loader = DataLoader(range(2), num_workers=1, persistent_workers=True)
    assert list(loader) == [0, 1] and set(multiprocessing.active_children()) > before
    loader._iterator = None
    assert set(multiprocessing.active_children()) == before
    batches = iter(loader)
    assert next(batches) == 0
    batches._shutdown_workers()
    assert set(multiprocessing.active_children()) == before
