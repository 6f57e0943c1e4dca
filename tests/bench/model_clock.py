"""A virtual clock that also moves with the instructions that the game runs."""

from tiltmaze_drivers.clock import VirtualClock

CALIBRATION_CALLS = 1000


class ModelClock(VirtualClock):
    """Instructions take time only inside a `charged` function, and outside a `free` one."""

    def __init__(self, count_instructions, instructions_a_second):
        super().__init__()
        self.instructions = 0  # All that have been charged.
        self._count, self._speed = count_instructions, instructions_a_second
        self._charging_from = None
        self._overhead = 0
        self._overhead = self._measure_overhead()
        self.now, self.sleep = self.free(super().now), self.free(super().sleep)

    def charged(self, function):
        def call(*arguments):
            if self._charging_from is not None:
                return function(*arguments)
            self._charging_from = self._count()
            try:
                return function(*arguments)
            finally:
                self._stop_charging()

        return call

    def free(self, function):
        """The function sees a clock that has caught up with all the work before it."""

        def call(*arguments):
            if self._charging_from is None:
                return function(*arguments)
            self._stop_charging()
            try:
                return function(*arguments)
            finally:
                self._charging_from = self._count()

        return call

    def _stop_charging(self):
        instructions = max(0, self._count() - self._charging_from - self._overhead)
        self._charging_from = None
        self.instructions += instructions
        super().sleep(instructions / self._speed)

    def _measure_overhead(self):
        """The instructions that it takes to stop and start charging, which no Pi would run."""
        nothing = self.free(lambda: None)
        self.charged(lambda: [nothing() for _ in range(CALIBRATION_CALLS)])()
        return self.instructions // CALIBRATION_CALLS
