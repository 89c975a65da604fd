"""A client for the slide engine. It needs only the standard library, so copy it.

with Slide() as engine:
    board = engine.send("new 3 42")["board"]
"""

from __future__ import annotations

import contextlib
import json
import re
import subprocess
from typing import Any

# What the engine passes over, and what it or Python might take for the end of a line.
_NO_COMMAND = re.compile(r"[\s\u200b\ufeff]*(#|$)")
_LINE_END = re.compile(r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")


class SlideError(Exception):
    """An `err` reply. The command changed nothing, and the engine goes on."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code
        self.message = message


class EngineDied(Exception):
    """The engine ended, so there will be no reply."""


class Slide:
    """One engine process. `flags` are those of its command line, such as "--seed", "1"."""

    def __init__(self, *flags: str, program: str = "slide") -> None:
        self._process = subprocess.Popen(
            [program, "--format", "json", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._process.stdin and self._process.stdout
        self._commands, self._replies = self._process.stdin, self._process.stdout

    def send(self, command: str) -> dict[str, Any]:
        """Send one command, and return the fields of its reply."""
        if _LINE_END.search(command):
            raise ValueError("a command is one line")
        if _NO_COMMAND.match(command):
            raise ValueError("an empty line or a comment gets no reply")
        with contextlib.suppress(BrokenPipeError):  # The missing reply tells of that.
            self._commands.write(command.encode(errors="replace") + b"\n")
            self._commands.flush()
        line = self._replies.readline()
        if not line.endswith(b"\n"):
            raise EngineDied(f"slide ended with status {self._process.wait()}")
        reply: dict[str, Any] = json.loads(line)
        if not reply.pop("ok"):
            raise SlideError(reply["code"], reply["message"])
        return reply

    def close(self) -> None:
        """End the engine, even in the middle of a search."""
        self._process.kill()
        with contextlib.suppress(BrokenPipeError):
            self._commands.close()
        self._replies.close()
        self._process.wait()

    def __enter__(self) -> Slide:  # noqa: PYI034 (typing.Self needs Python 3.11)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
