"""An SPI device that keeps nothing, and only tells `wire` how long each transfer takes."""


def wire(seconds):
    pass


class SpiDev:
    max_speed_hz = 500_000

    def open(self, bus, device):
        pass

    def writebytes(self, data):
        wire(8 * len(data) / self.max_speed_hz)

    writebytes2 = writebytes

    def close(self):
        pass
