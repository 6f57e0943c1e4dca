"""One `tiltmaze run`, of any commit, that ends at its first playable frame. For `start.py`.

    start_process.py count|time TREE run ARGUMENTS...

Each moment is a line "NAME so far N" on standard error, in instructions or nanoseconds.

The simulator would import libraries, and parts of the game, before the game did. So the kernel
is played here by a few lines: an MPU-6050 at rest, an OLED, and pins that nobody presses.
"""

import fcntl
import os
import sys
import time

_, measure, tree, *words = sys.argv
here = os.path.dirname(__file__)  # noqa: PTH120, as pathlib is the game's to import.
sys.path[:1] = [f"{tree}/firmware_py", f"{tree}/drivers", f"{tree}/systemd", f"{here}/stand_ins"]

I2C_HZ = 400_000  # as the installer sets it
I2C_SLAVE, I2C_RDWR, I2C_SMBUS, BYTE_DATA, BLOCK_DATA = 0x703, 0x707, 0x720, 2, 8
GPIO_INFO, GPIO_LINES, GPIO_VALUES = 0x8044B401, 0xC250B407, 0xC010B40E
MPU, OLED, NO_ANSWER = 0x68, 0x3C, 121
registers = {MPU: bytearray(300), OLED: bytearray([6] * 300)}  # 6 is a lit panel's status.
registers[MPU][0x75], registers[MPU][0x3F] = MPU, 0x40  # its ID, and 1 g
addresses = {}
real_open, real_ioctl = os.open, fcntl.ioctl


def mark(name):
    if measure == "count":
        os.write(2, f"{name} ".encode())
        os.getppid()
    else:
        os.write(2, f"{name} so far {time.monotonic_ns()}\n".encode())


def wire(seconds):
    if measure == "time":
        time.sleep(seconds)


def open_device(path, *arguments, **options):
    is_ours = path in ("/dev/i2c-1", "/dev/gpiochip0")
    return real_open(os.devnull if is_ours else path, *arguments, **options)


def transfer(address, request, argument):
    if address not in registers:
        raise OSError(NO_ANSWER, "no answer")
    if request == I2C_RDWR:
        return wire(9 * (1 + argument.msgs[0].len) / I2C_HZ)
    block, at = argument.data.contents.block, argument.command
    first, count = (1, block[0]) if argument.size == BLOCK_DATA else (0, 1)
    if argument.read_write:
        block[first : first + count] = registers[address][at : at + count]
    elif address == MPU and argument.size == BYTE_DATA:
        registers[address][at] = block[0] & 0x7F
    return wire(9 * (2 + count) / I2C_HZ)


def ioctl(descriptor, request, argument):
    mark("kernel")
    try:
        if request == I2C_SLAVE:
            addresses[descriptor] = argument
        elif request == I2C_SMBUS:
            transfer(addresses[descriptor], request, argument)
        elif request == I2C_RDWR:
            transfer(argument.msgs[0].addr, request, argument)
        elif request == GPIO_INFO:
            return bytes(32) + b"pinctrl-bcm2835".ljust(36, b"\0")
        elif request == GPIO_LINES:
            return argument[:-4] + os.pipe()[0].to_bytes(4, "little")
        elif request == GPIO_VALUES:
            return argument[8:] * 2
        return 0
    finally:
        mark("back")


def finish():
    mark("playable")
    os._exit(0)


def watch_the_daemon(clock):
    daemon_class = sys.modules["tiltmaze.daemon.loop"].Daemon
    tick, scenes = daemon_class.tick, []

    def watched_tick(daemon):
        tick(daemon)
        if daemon.scene not in scenes:
            scenes.append(daemon.scene)
            mark(f"scene-{daemon.scene}")
        if daemon.scene == "play" and daemon.frame_is_shown:
            finish()
        assert daemon.scene != "fault" and clock.now() < give_up_at, daemon.scene

    daemon_class.tick, give_up_at = watched_tick, clock.now() + 20


def run():
    import spidev

    from tiltmaze.daemon.supervisor import Supervisor
    from tiltmaze_drivers import clock as clocks

    clock = clocks.VirtualClock() if measure == "count" else clocks.SystemClock()
    clocks.SystemClock, spidev.wire = lambda: clock, wire
    call = Supervisor.call

    def watched_call(supervisor, action, *arguments):
        """The first is for the splash, and the second is in the first tick."""
        if "tiltmaze.daemon.loop" in sys.modules:
            Supervisor.call = call
            mark("first-tick")
            watch_the_daemon(clock)
            return call(supervisor, action, *arguments)
        call(supervisor, action, *arguments)
        assert not supervisor.fault, supervisor.fault
        if measure == "count":  # A Pi Zero's imports outlast the splash's shortest stay.
            sys.modules["tiltmaze.daemon.startup"].SHORTEST_SPLASH = 0
        return mark("splash")

    Supervisor.call = watched_call
    os.environ["NOTIFY_SOCKET"] = ""  # as under systemd, but with nobody to tell
    sys.argv[:] = "tiltmaze", *words

    from tiltmaze.cli import main

    sys.exit(main())


os.open, fcntl.ioctl = open_device, ioctl
run()
