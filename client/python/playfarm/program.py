"""Finding the playfarm program, and running one of its commands."""

import contextlib
import os
import pty
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

VERSION = "0.1.0"
ERASE_LINE = "\033[K"


class PlayfarmError(Exception):
    """A command failed. The text is its own message."""


class InputError(PlayfarmError, ValueError):
    """A command refused its input."""


def find() -> str:
    name = os.environ.get("PLAYFARM_PROGRAM") or "playfarm"
    path = shutil.which(name) or shutil.which(name, path=os.path.dirname(sys.executable))
    if path is None:
        raise PlayfarmError(f"the program {name!r} was not found; install playfarm {VERSION} and "
                            "put it on the PATH, or name it in PLAYFARM_PROGRAM")
    found = subprocess.run([path, "--version"], capture_output=True, text=True).stdout.strip()
    if found != f"playfarm {VERSION}":
        raise PlayfarmError(f"this package needs playfarm {VERSION}, and {path} is {found!r}")
    return path


def text_of(value: Any) -> str:
    """A tuple is a range, and a list has commas."""
    if isinstance(value, (tuple, list)):
        return (":" if isinstance(value, tuple) else ", ").join(map(text_of, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def pairs(values: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from pairs(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}={text_of(value)}"


def flags(options: Mapping[str, Any]) -> list[str]:
    """`top=3` is --top=3, and a list or a dict repeats its option."""
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            each = list(pairs(value)) if isinstance(value, Mapping) else value
            words += [f"{flag}={text_of(one)}"
                      for one in (each if isinstance(each, list) else [each])]
    return words


class Messages:
    """A command's standard error. It is a terminal, so that the command draws its progress."""

    def __init__(self, shows_progress: bool) -> None:
        self.reader, self.writer = pty.openpty()
        self.shows_progress, self.width, self.rest = shows_progress, 0, b""
        self.lines: list[str] = []

    def draw(self, bar: str) -> None:
        if self.shows_progress and (bar or self.width):
            print(f"\r{bar.ljust(self.width)}", end="\r" * (not bar), file=sys.stderr, flush=True)
            self.width = len(bar)

    def read_to_end(self) -> None:
        with contextlib.suppress(OSError):  # How a terminal says that its other end has closed.
            while chunk := os.read(self.reader, 65536):
                *pieces, self.rest = re.split(rb"(?<=\n)|(?<=\033\[K)", self.rest + chunk)
                for piece in (piece.decode(errors="replace") for piece in pieces):
                    if piece.endswith(ERASE_LINE):
                        self.draw(piece.removesuffix(ERASE_LINE).strip("\r"))
                    else:
                        self.lines.append(piece.strip("\r\n"))


def call(words: Sequence[str], given: str = "", progress: bool | None = None) -> str:
    """Runs a command with `given` as its input, and returns its output."""
    program, is_watched = find(), sys.stderr.isatty() or "ipykernel" in sys.modules
    messages = Messages(is_watched if progress is None else progress)
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as output:
        source.write(given.encode())
        source.seek(0)
        # In a session of its own it gets one interrupt, ours. A second would end it at once.
        child = subprocess.Popen([program, *words], stdin=source, stdout=output,
                                 stderr=messages.writer, start_new_session=True)
        os.close(messages.writer)
        try:
            messages.read_to_end()
        except BaseException:
            child.send_signal(signal.SIGINT)
            messages.read_to_end()
            messages.draw("")
            print(*messages.lines, sep="\n", file=sys.stderr)
            raise
        finally:
            child.wait()
            os.close(messages.reader)
        if child.returncode != 0:
            kind = InputError if child.returncode == 2 else PlayfarmError
            raise kind("\n".join(messages.lines) or f"it ended with status {child.returncode}")
        remarks = [line for line in messages.lines if not line.startswith("Wrote ")]
        print(*remarks, sep="\n", end="\n" if remarks else "", file=sys.stderr)
        output.seek(0)
        return output.read().decode()
