"""The kernel's device files. Framebuffers and inputs are found by name, as numbers vary."""

import os
from contextlib import closing
from fcntl import ioctl
from select import select
from typing import Any, NamedTuple


class DeviceClass(NamedTuple):
    sysfs: str
    prefix: str
    name_file: str
    dev: str


FRAMEBUFFERS = DeviceClass("/sys/class/graphics", "fb", "name", "/dev")
INPUTS = DeviceClass("/sys/class/input", "event", "device/name", "/dev/input")


class Node:
    """An open device file. Every method but `close` may raise OSError."""

    def __init__(self, path: str, writable: bool = False, descriptor: int | None = None) -> None:
        """With a `descriptor`, it takes that over and opens nothing."""
        self.path = path
        flags = os.O_RDWR if writable else os.O_RDONLY | os.O_NONBLOCK
        self._descriptor = os.open(path, flags) if descriptor is None else descriptor

    def wait(self, seconds: float) -> bool:
        """For something to read. Returns whether there is."""
        return bool(select((self._descriptor,), (), (), seconds)[0])

    def read(self, count: int) -> bytes:
        """Empty if nothing is waiting."""
        try:
            return os.read(self._descriptor, count)
        except BlockingIOError:
            return b""

    def read_from_start(self, count: int) -> bytes:
        return os.pread(self._descriptor, count, 0)

    def write_from_start(self, data: bytes) -> None:
        os.pwrite(self._descriptor, data, 0)

    def control(self, request: int, argument: int | bytes) -> Any:
        """Returns the bytes as the kernel has left them."""
        return ioctl(self._descriptor, request, argument)

    def close(self) -> None:
        os.close(self._descriptor)


def find(kind: DeviceClass, name: str) -> str | None:
    """The path in /dev. Only root can open it until udev has seen it, a moment later."""
    try:
        entries = os.listdir(kind.sysfs)  # noqa: PTH208, as the simulator stands in for `os`.
    except OSError:
        return None
    for entry in entries:
        if (
            entry.startswith(kind.prefix)
            and _text(f"{kind.sysfs}/{entry}/{kind.name_file}") == name
        ):
            return f"{kind.dev}/{entry}"
    return None


def _text(path: str) -> str | None:
    try:
        with closing(Node(path)) as file:
            return file.read(256).decode(errors="replace").strip()
    except OSError:  # It has no name, as `fbcon` has not, or it has just gone.
        return None
