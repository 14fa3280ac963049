from contextvars import copy_context

from meisho.core.progress import UnpausedLock, may_pause, pausably, when_pausable


def test_work_pauses_at_each_step_but_never_while_it_holds_the_lock():
    events, lock = [], UnpausedLock()

    def work():
        when_pausable.set(lambda: events.append("pause"))
        with lock:
            with lock:
                may_pause()
            events.extend(pausably("a"))
        events.extend(pausably("bc"))

    copy_context().run(work)
    assert events == ["a", "pause", "b", "pause", "c"]
