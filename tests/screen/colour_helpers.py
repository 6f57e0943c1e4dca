from tiltmaze.screen.colour.panel import ColourPanelScreen
from tiltmaze.screen.colour.rgb565 import unpack

SIZES = [(128, 128), (135, 240), (240, 135), (240, 240), (320, 240), (240, 320)]
BAR = 32  # at 240x240


def finished(screen, view, now=0.0):
    for _ in range(400):
        frame = screen.draw(view, now)
        if screen.is_finished:
            return frame.copy()
    raise AssertionError(f"{type(view).__name__} is never finished")


def picture(view, size=(240, 240)):
    return finished(ColourPanelScreen(*size), view)


def red(frame):
    rgb = unpack(frame).astype(int)
    return (rgb[..., 0] > 150) & (rgb[..., 0] > 3 * rgb[..., 1])


def letters(*texts):
    return "".join("".join(texts).split())
