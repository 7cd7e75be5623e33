import threading
from concurrent.futures import ThreadPoolExecutor

from rummitour.club.cache import VersionedCache


def test_a_value_is_computed_once_however_many_ask():
    cache, calls, together = VersionedCache(2), [], threading.Barrier(8)

    def compute():
        calls.append(1)
        threading.Event().wait(0.05)
        return "standings"

    def ask(_):
        together.wait()
        return cache.get("event", "version", compute)

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(ask, range(8))) == {"standings"}
    assert calls == [1]


def test_a_new_version_never_gets_what_was_read_before_it_asked():
    cache = VersionedCache(2)
    assert cache.get_or_newer("event", "one", lambda: "old") == "old"
    assert cache.get_or_newer("event", "two", lambda: "new") == "new"


def test_only_the_latest_keys_are_kept():
    cache = VersionedCache(2)
    for key in "abc":
        cache.get(key, 1, lambda: "first")
    assert [cache.get(key, 1, lambda: "again") for key in "cba"] == ["first", "first", "again"]
