"""A client for the slide engine. It needs only the standard library, so copy it.

with Slide() as engine:
    board = engine.send("new 5 42")["board"]
    path = engine.send("solve optimal", on_progress=print, timeout=2)["path"]
"""

from __future__ import annotations

import contextlib
import json
import re
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import IO, Any

Reply = dict[str, Any]

_BUFFER_BYTES = 1 << 16
# What the engine ignores, and what it or Python might take for the end of a line.
_NO_COMMAND = re.compile(r"[\s\u200b\ufeff]*(#|$)")
_LINE_END = re.compile(r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
# The first words of a command that can report its progress, and is not yet asked to.
_SILENT_SEARCH = re.compile(
    r"\s*(try\s+)?(solve|hint|review|new)(?=\s|$)(?!.*progress=)", re.IGNORECASE
)


class SlideError(Exception):
    """An `err` reply. The command changed nothing, and the engine goes on."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class EngineNotFound(FileNotFoundError):
    """There is no such program to start."""


class EngineDied(Exception):
    """The engine ended, so there will be no reply."""


class ClientClosed(ValueError):
    """The client was used after `close`."""


def start_engine(command: list[str], stderr: int | None = None) -> subprocess.Popen[bytes]:
    """Start an engine on pipes, in a process group of its own.

    A terminal sends Ctrl-C to the whole of the caller's group, which would end the engine too.
    """
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
    try:
        return subprocess.Popen(
            command,
            bufsize=_BUFFER_BYTES,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            start_new_session=True,
            creationflags=flags,
        )
    except FileNotFoundError:
        message = f"cannot find {command[0]!r}; install slide, or name its path"
        raise EngineNotFound(message) from None


class Slide:
    """One engine process. `flags` are those of its command line, such as "--seed", "1"."""

    def __init__(self, *flags: str, program: str = "slide") -> None:
        self._process = start_engine([program, "--format", "json", *flags])
        assert self._process.stdin and self._process.stdout
        self._commands = self._process.stdin
        self._closed = False
        # Each command has an inbox of its own, so a reply that nobody waits for any more cannot
        # be taken for the next. `None` in an inbox means that the engine has ended.
        self._inboxes: deque[SimpleQueue[Reply | None]] = deque()
        self._writing = threading.RLock()
        self._ended = threading.Event()
        # The thread holds no reference to the client, so one that is dropped ends its engine.
        mail = (self._process.stdout, self._inboxes, self._ended)
        threading.Thread(target=_deliver, args=mail, daemon=True).start()

    def send(
        self,
        command: str,
        *,
        on_progress: Callable[[Reply], object] | None = None,
        timeout: float | None = None,
    ) -> Reply:
        """Send one command, and return the fields of its reply.

        `on_progress` hears a search's progress: twice a second, unless the command has its own
        `progress=`. After `timeout` seconds a search is stopped, and gives the best that it has.
        An exception, such as that of Ctrl-C, stops it too. The game is kept either way.
        """
        if _LINE_END.search(command):
            raise ValueError("a command is one line")
        if _NO_COMMAND.match(command):
            raise ValueError("an empty line or a comment gets no reply")
        if on_progress and (start := _SILENT_SEARCH.match(command)):
            command = f"{start[0]} progress=0.5{command[start.end() :]}"
        try:
            reply = self._wait(self._write(command), on_progress, timeout)
        except BaseException:
            self.stop()
            raise
        if reply is None:
            self._check_open()
            raise EngineDied(f"slide ended with status {self._process.wait()}")
        if not reply.pop("ok"):
            raise SlideError(reply["code"], reply["message"])
        return reply

    def stop(self) -> None:
        """Make the running search, if any, answer now. Call it from any thread, or `on_progress`."""
        with contextlib.suppress(ClientClosed):
            self._write("stop")

    def close(self) -> None:
        """End the engine, even in the middle of a search."""
        self._closed = True
        self._process.kill()
        with self._writing, contextlib.suppress(OSError):
            self._commands.close()
        self._process.wait()

    def __enter__(self) -> Slide:  # noqa: PYI034 (typing.Self needs Python 3.11)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_open(self) -> None:
        if self._closed:
            raise ClientClosed("this client is closed")

    def _write(self, command: str) -> SimpleQueue[Reply | None]:
        inbox: SimpleQueue[Reply | None] = SimpleQueue()
        line = command.encode(errors="replace") + b"\n"
        # If the engine has ended, the missing reply reports that.
        with self._writing, contextlib.suppress(OSError):
            self._check_open()
            try:
                try:
                    self._inboxes.append(inbox)
                finally:  # Ctrl-C must not leave an inbox without its command.
                    self._commands.write(line)
            except BaseException:
                # A line that fits is buffered whole, and goes with the next flush. Of a longer one
                # the engine may have half, and would misread the rest.
                if len(line) > _BUFFER_BYTES:
                    self._process.kill()
                raise
            self._commands.flush()
        if self._ended.is_set():
            inbox.put(None)
        return inbox

    def _wait(
        self,
        inbox: SimpleQueue[Reply | None],
        on_progress: Callable[[Reply], object] | None,
        timeout: float | None,
    ) -> Reply | None:
        deadline = None if timeout is None else time.monotonic() + timeout
        while True:
            if deadline is not None and time.monotonic() >= deadline:
                deadline = None
                self.stop()
            with contextlib.suppress(Empty):
                left = None if deadline is None else max(0, deadline - time.monotonic())
                message = inbox.get(timeout=left)
                if message is None or "ok" in message:
                    return message
                if on_progress:
                    on_progress(message["progress"])


def _deliver(
    output: IO[bytes], inboxes: deque[SimpleQueue[Reply | None]], ended: threading.Event
) -> None:
    """Hand each line to the oldest command that is not answered, until the engine ends."""
    with output, contextlib.suppress(ValueError):  # A line that is cut short is no JSON.
        for message in map(json.loads, output):
            if "ok" in message:
                inboxes.popleft().put(message)
            elif "progress" in message:
                inboxes[0].put(message)
    ended.set()
    while inboxes:
        inboxes.popleft().put(None)
