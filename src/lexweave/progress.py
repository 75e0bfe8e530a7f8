"""Progress on long work. The library reports it; whoever calls the library chooses how it is shown."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Advance = Callable[[float], None]
Display = Callable[[str, float | None, str], AbstractContextManager[Advance]]

_display: ContextVar[Display | None] = ContextVar("display", default=None)


@contextmanager
def progress(title: str, total: float | None = None, unit: str = "parts") -> Iterator[Advance]:
    """Report one piece of work. Call the result with each amount done."""
    display = _display.get()
    if display is None:
        yield lambda amount: None
    else:
        with display(title, total, unit) as advance:
            yield advance


@contextmanager
def showing(display: Display) -> Iterator[None]:
    """Send the progress of all work inside this block to `display`."""
    token = _display.set(display)
    try:
        yield
    finally:
        _display.reset(token)
