"""Threads, signals, forks and memory."""

import contextlib
import multiprocessing
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import permkit

N = 300000


def endless_rows(n):
    """Hours of work in little memory, since all rows are the same one."""
    return np.broadcast_to(permkit.random(n, 1), (10**12 // n, n))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("n", [N, 2000000])
def test_ctrl_c_stops_a_long_call(n, threads):
    rows = endless_rows(n)
    # This thread can only send the signal if the call has released the GIL.
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        permkit.count_inversions(rows, threads=threads)
    signal.signal(signal.SIGINT, previous)
    assert permkit.count_inversions([1, 0]) == 1


def test_a_signal_handler_may_call_the_package_and_let_the_work_go_on():
    heard = []

    def handle(*_):
        heard.append(permkit.count_inversions(range(9999, -1, -1)))
        if len(heard) == 3:
            raise TimeoutError
        signal.setitimer(signal.ITIMER_REAL, 0.05)

    previous = signal.signal(signal.SIGALRM, handle)
    rows = endless_rows(N)
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    with pytest.raises(TimeoutError):
        permkit.count_inversions(rows)
    signal.signal(signal.SIGALRM, previous)
    assert heard == [49995000] * 3


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_can_use_threads():
    p = permkit.random(N, 1)
    expected = permkit.count_inversions(p, threads=2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(permkit.count_inversions, [p], {"threads": 2}).get(60) == expected


@pytest.mark.parametrize("dtype", [np.uint32, np.int64])
def test_an_array_that_changes_meanwhile_does_no_harm(dtype):
    original = permkit.random(N // 4, 1).astype(dtype)
    p = original.copy()
    done = threading.Event()

    def scribble():
        while not done.is_set():
            p[::5000] = 2**31 - 1
            p[::777] = 5
            for _ in range(20):
                p[:] = original

    calls = [permkit.invert, permkit.to_lehmer, permkit.to_cycles, permkit.stats, permkit.argsort]
    calls += [lambda p: permkit.power(p, 5), lambda p: permkit.compose(p, p)]
    calls += [lambda p: permkit.match(p, p), lambda p: permkit.kendalltau(p, p)]
    writer = threading.Thread(target=scribble)
    writer.start()
    try:
        for call in calls * 5:
            with contextlib.suppress(permkit.Error):
                call(p)
    finally:
        done.set()
        writer.join()
    assert np.array_equal(permkit.invert(p), original.argsort())


def run_python(program):
    return subprocess.run([sys.executable, "-c", program], check=True, capture_output=True).stdout


def test_python_can_exit_during_a_call():
    program = """if True:
        import threading, time, numpy, permkit
        rows = numpy.broadcast_to(permkit.random(10**5), (10**6, 10**5))
        threading.Thread(target=permkit.count_inversions, args=[rows], daemon=True).start()
        time.sleep(0.2)
        print("done")"""
    assert run_python(program) == b"done\n"


def test_only_numpy_is_imported():
    program = """if True:
        import sys, permkit
        permkit.match(range(2), [1, 0]), permkit.corr([[1, 2], [2, 1]])
        print({"pandas", "polars", "pyarrow", "scipy"} & set(sys.modules))"""
    assert run_python(program) == b"set()\n"


def test_calls_keep_no_references():
    p, bad, key = np.arange(5000), np.zeros(5000, int), "a key of this test's own"
    before = [sys.getrefcount(value) for value in (p, bad, key)]
    permkit.compose(p, p), permkit.kendalltau(p, p), permkit.match([key], [key])
    permkit.kendalltau(p, p, axis=0), permkit.rankdata(bad, "ordinal")
    with contextlib.suppress(permkit.Error):
        permkit.compose(p, bad)
    assert [sys.getrefcount(value) for value in (p, bad, key)] == before
