import time


def until(condition):
    """What `condition` returns, once that is true."""
    deadline = time.monotonic() + 50
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found
