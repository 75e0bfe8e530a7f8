"""Pasted texts. They are kept in memory only, so that each result can have an address."""

import secrets
from collections import OrderedDict
from threading import Lock

_KEPT = 100


class Texts:
    def __init__(self) -> None:
        self._texts: OrderedDict[str, str] = OrderedDict()
        self._lock = Lock()

    def keep(self, text: str) -> str:
        """Its id, which nobody else can guess. The oldest text makes room."""
        id = secrets.token_urlsafe(12)
        with self._lock:
            self._texts[id] = text
            if len(self._texts) > _KEPT:
                self._texts.popitem(last=False)
        return id

    def get(self, id: str) -> str | None:
        return self._texts.get(id)
