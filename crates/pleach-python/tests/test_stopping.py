"""Long calls let other threads run, and stop on Ctrl-C."""

import signal
import threading

import pleach
import pytest


def hard_conjunction():
    x = pleach.Manager(memory_limit=1 << 30).bool_vars(120)
    halves = [x[0].manager.constant(True)] * 2
    for place in range(30):
        halves[place % 2] &= x[place].iff(x[60 + place])
    return lambda: halves[0] & halves[1]


def hard_model():
    model = pleach.Model(memory_limit=1 << 30)
    x = model.int_vars(40, range(40))
    for shift in (-1, 0, 1):
        model.all_different(own + shift * place for place, own in enumerate(x))
    return model.count


@pytest.mark.parametrize(
    "prepare",
    [lambda: pleach.open("queens:20", memory_limit=1 << 30).count, hard_conjunction, hard_model],
)
def test_another_thread_interrupts(prepare):
    call = prepare()
    # A job that was started in the background would ignore the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can fire only if the call has released the interpreter's lock.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    assert pleach.open("queens:6").count() == 4
