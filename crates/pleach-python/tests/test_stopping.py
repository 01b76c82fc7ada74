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


def test_a_spec_runs_on_the_callers_thread_and_stops_there():
    class Endless:
        variables = ()

        def root(self):
            return 0

        def child(self, position, state, value):
            assert threading.current_thread() is threading.main_thread()
            signal.raise_signal(signal.SIGINT)
            while True:
                pass

    dd, spec = pleach.Manager(), Endless()
    spec.variables = dd.add_vars([2])
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        pleach.Bdd.build(dd, spec)


def test_a_question_keeps_to_its_time_while_another_thread_is_at_work():
    queens = pleach.open("queens:20", threads=1, memory_limit=1 << 30)

    def count_for(seconds):
        with pytest.raises(pleach.LimitError):
            queens.count(time_limit=seconds)

    other = threading.Thread(target=count_for, args=[3])
    other.start()
    other.join(0.1)
    count_for(0.01)
    assert other.is_alive()
    other.join()
