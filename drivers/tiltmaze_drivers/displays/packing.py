"""From a frame to the bytes of an OLED's RAM."""

import numpy as np

from ..hal import Frame

# Eight bytes of 0 or 1, read as one number and multiplied by this, have all eight as the bits of
# their top byte. On ARM that takes a third of the instructions that np.packbits does.
_GATHER_BITS = np.uint64(0x0102040810204080)


def pack(frame: Frame, rotation: int) -> bytes:
    """Page after page, once the frame is turned clockwise by `rotation` degrees."""
    if rotation:
        frame = np.rot90(frame, -rotation // 90)
    products = np.ascontiguousarray(frame.T, np.uint8).view("<u8") * _GATHER_BITS
    return bytes(products.view(np.uint8)[:, 7::8].T.copy())


def differences(one: bytes, other: bytes) -> bytes:
    """A 1 for each byte that differs, and a 0 for the rest."""
    return bytes(np.frombuffer(one, np.uint8) != np.frombuffer(other, np.uint8))
