"""The store's lock, against other stores and threads."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from huntui.errors import BusyError, StoreError
from huntui.store.store import Store


def lock_once(store):
    with store.locked(0):
        pass


def test_a_nested_hold_does_not_end_the_outer_one(home):
    store = Store(home)
    with store.locked(0):
        lock_once(store)
        with pytest.raises(BusyError):
            lock_once(Store(home))
    lock_once(Store(home))


def test_another_thread_on_the_same_store_must_wait(home):
    store = Store(home)
    with ThreadPoolExecutor(1) as thread:
        with store.locked(0), pytest.raises(BusyError):
            thread.submit(lock_once, store).result()
        thread.submit(lock_once, store).result()


def test_a_failure_inside_frees_it(home):
    store = Store(home)
    with pytest.raises(StoreError, match="Not saved"), store.locked(0):
        raise OSError(28, "No space left on device")
    lock_once(Store(home))
