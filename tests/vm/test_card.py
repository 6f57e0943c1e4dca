"""Card images, made from ARM stand-ins for Raspberry Pi OS Lite and booted. See README.md.

The tests of one stand-in share a card, in this order.
"""

import itertools
import json
import math
import os
import re
import subprocess

import pytest
from PIL import Image

from tests.vm.board import Board
from tests.vm.guest import BUILD, REPO, Card, build, make_deb
from tests.vm.pi_machine import journal_on_a_pi_2
from tests.vm.player import mazes_started, shows_a_maze, status, steer

SYSTEMS = "bookworm-armhf trixie-arm64"
CONFIG, REPORT = "tiltmaze.toml", "tiltmaze-report.txt"
# What Raspberry Pi Imager adds to the boot partition, by its init_format. Bookworm's initramfs
# rewrites the first to name /boot/firmware, and ours does not, so that is done here.
FIRSTRUN = b"""#!/bin/sh
echo chosen > /etc/hostname
echo pi:stand-in-hash | chpasswd -e
systemctl enable ssh
rm -f /boot/firmware/firstrun.sh
sed -i 's| systemd\\.[^ ]*||g' /boot/firmware/cmdline.txt
"""
USER_DATA = b"""#cloud-config
hostname: chosen
chpasswd: {expire: false, users: [{name: pi, password: stand-in-hash, type: hash}]}
runcmd: [[systemctl, enable, --now, ssh]]
"""
SPEED_UNIT = "tiltmaze-i2c-speed.service"
# Only what the Pi's firmware would say of one.
FIT_A_SENSE_HAT = """mount -t tmpfs hat /proc/device-tree && mkdir /proc/device-tree/hat
printf 'Sense HAT\\0' > /proc/device-tree/hat/product"""


@pytest.fixture(scope="module", params=os.environ.get("SYSTEMS", SYSTEMS).split())
def system(request):
    return request.param.split("-")


def make_image(base, name, *options):
    subprocess.run([REPO / "card/make-image", *options, base, make_deb(), BUILD / name], check=True)
    return BUILD / name


@pytest.fixture(scope="module")
def untuned(system):
    return make_image(build(*system), f"untuned-{system[1]}.img", "--untuned")


@pytest.fixture(scope="module")
def image(system):
    return make_image(build(*system), f"tiltmaze-{system[1]}.img")


@pytest.fixture(scope="module")
def card(image, system):
    card = Card(image, system[1])
    yield card
    card.pull_the_plug()


def booted(card, board=None):
    """Switch on afresh, and wait for the whole of the boot."""
    card.pull_the_plug()
    guest = card.power_on(board)
    assert guest.run("systemctl is-system-running --wait || systemctl --failed") == "running"
    return guest


def boot_times(guest):
    """Seconds from the kernel's start to the splash, and to the game's loop."""
    guest.wait_for(lambda: guest.unit("ActiveState") == "active", "the game")
    return guest.board.first_light, int(guest.unit("ActiveEnterTimestampMonotonic")) / 1e6


def test_its_first_boot_reaches_a_maze_with_no_question_password_or_port(card):
    guest = booted(card)
    guest.wait_for(lambda: mazes_started(guest) and shows_a_maze(guest.board.panel), "a maze")
    assert (guest.unit("NRestarts"), card.read(REPORT)) == ("0", None)
    assert guest.run("cut -d: -f2 /etc/shadow | tr -d '!*\\n'") == ""
    assert guest.run("ss --no-header --listening --tcp") == ""
    assert guest.run("ss -Hlup | grep -v avahi-daemon || true") == ""  # The base image's own.
    assert "ordering cycle" not in guest.run("journalctl --boot")
    guest.run("systemd-analyze security --threshold=15 tiltmaze")


def test_the_service_can_read_a_mazes_folder_in_both_places(card):
    guest = card.power_on()
    for folder in ("/etc/tiltmaze/mazes", "/boot/firmware/mazes"):
        guest.run(f"mkdir {folder} && echo mine > {folder}/a.txt")
        inside = f"nsenter --mount --target={guest.unit('MainPID')} runuser -u tiltmaze --"
        assert guest.run(f"{inside} cat {folder}/a.txt; rm -r {folder}; sync") == "mine"


def test_a_win_survives_a_power_cut(card):
    guest = card.power_on()
    guest.start_tracing()
    code = guest.tick["maze"]
    steer(guest, until=lambda tick: tick["scene"] == "won")
    guest = booted(card)
    assert code in [win["maze"] for win in json.loads(guest.run("tiltmaze scores --json"))]
    assert code not in guest.wait_for(lambda: mazes_started(guest), "the next maze")
    print("first light and play, in seconds:", *boot_times(guest))
    print(guest.run("systemd-analyze; systemd-analyze critical-chain tiltmaze.service"))


def test_nothing_is_left_to_write_to_the_card(card):
    guest = card.power_on()
    assert guest.run("swapon --show; systemctl list-timers --no-legend") == ""
    assert guest.run("findmnt -no FSTYPE /var/log") == "tmpfs"
    assert "lazytime" in guest.run("findmnt -no OPTIONS /")
    assert guest.run("journalctl --header | grep 'File path' | grep -v /run/ || true") == ""
    written = guest.run("find / /boot/firmware -xdev -type f -newer /run/systemd/generator")
    print("written in this boot:", written)
    assert not re.search("^/boot|^/var/(log|lib/cloud)", written, re.MULTILINE)


def test_an_upgrade_keeps_the_config_and_the_scores(card):
    guest = card.power_on()
    guest.run("echo '# mine' >> /etc/tiltmaze/config.toml")
    kept = "cat /etc/tiltmaze/config.toml /boot/firmware/config.txt; tiltmaze scores --json"
    before, process = guest.run(kept), guest.unit("MainPID")
    guest.send(make_deb().read_bytes(), "/tmp/tiltmaze.deb")
    assert "1 upgraded" in guest.run("apt-get install --yes /tmp/tiltmaze.deb")
    assert guest.run(kept) == before and card.read(CONFIG).endswith(b"# mine\n")
    assert guest.unit("ActiveState") == "active" and guest.unit("MainPID") != process


def test_a_press_wakes_it_and_the_next_gives_a_new_maze(card):
    guest = card.power_on()
    guest.run("printf '[power]\\nsleep_after = 10\\n' > /etc/tiltmaze/config.toml; sync")
    guest.start_tracing()
    code = guest.tick["maze"]
    # Were the kernel's edges refused to the service, it would sample the pin through lgpio.
    assert "lgpio" not in guest.run(f"cat /proc/{guest.unit('MainPID')}/maps")
    guest.wait_for(lambda: guest.tick["scene"] == "sleep" and not guest.board.panel.lit, "sleep")
    guest.press_button()
    guest.wait_for(lambda: guest.tick["scene"] == "play" and guest.board.panel.lit, "waking")
    guest.run("sleep 1")
    assert guest.tick["maze"] == code
    guest.press_button()
    guest.wait_for(lambda: guest.tick["maze"] != code, "a new maze")


def test_with_no_config_and_no_display_it_blinks_and_leaves_a_report(card):
    card.pull_the_plug()
    card.delete(CONFIG)
    board = Board().fit_a_pisugar_3()
    board.panel.plugged = False
    guest = booted(card, board)
    guest.wait_for(
        lambda: "wrote" in guest.run("sleep 2; journalctl -u tiltmaze-watch"), "the report"
    )
    report = card.read(REPORT).decode()
    print(report)
    assert re.search("ok +sensor +MPU-6050.*FAIL +display +No display found", report, re.DOTALL)
    assert "[board]" in report and "sudo" not in report
    flashes = [seconds for seconds, level in board.led if level]
    assert len(flashes) > 2 and min(b - a for a, b in itertools.pairwise(flashes)) > 2  # Singly.

    board.panel.plugged = True
    guest.wait_for(lambda: shows_a_maze(board.panel), "a maze")
    guest.wait_for(
        lambda: "[panic]" in guest.run("sleep 1; cat /sys/class/leds/ACT/trigger"), "the LED"
    )


def test_a_sense_hat_gets_a_slower_bus_by_a_reboot_that_leaves_the_battery_on(card):
    guest = card.power_on()
    guest.wait_for(lambda: "PiSugar 3" in status(guest), "the pack")
    guest.run(f"systemctl is-enabled {SPEED_UNIT} && systemctl start {SPEED_UNIT}")
    guest.run(f"{FIT_A_SENSE_HAT}; systemd-run sh -c 'sleep 1; systemctl start {SPEED_UNIT}'")
    assert guest.wait_for_the_halt() == "Restarting system"
    assert b"\ndtparam=i2c_arm_baudrate=100000\n" in card.read("config.txt")
    assert guest.board.pack.writes == []


def test_a_board_named_in_notepad_works_and_the_report_goes(card):
    card.pull_the_plug()
    card.write(CONFIG, '[board]\r\ntype = "pirate-audio"\r\n'.encode("utf-8-sig"))
    guest = booted(card, Board().fit_a_pisugar_3())
    guest.wait_for(lambda: "ST7789" in status(guest) and mazes_started(guest), "the LCD")
    guest.wait_for(lambda: card.read(REPORT) is None, "the report to go")
    pixels = guest.board.lcd.pixels()
    Image.frombytes("RGB", (240, 240), pixels.astype("<u2").tobytes(), "raw", "BGR;16").save(
        BUILD / "lcd.png"
    )
    # Its memory begins as noise, with a different colour in nearly every pixel.
    assert guest.board.lcd.lit and 5 < len(set(pixels.flat)) < 5000


def test_a_sense_hat_gets_no_second_reboot(card):
    guest = card.power_on()
    guest.run("sed -i s/baudrate=100000/baudrate=400000/ /boot/firmware/config.txt")
    guest.run(f"{FIT_A_SENSE_HAT}; systemctl start {SPEED_UNIT}; umount /proc/device-tree")
    guest.run("grep -x dtparam=i2c_arm_baudrate=400000 /boot/firmware/config.txt")


def test_a_flat_battery_powers_off_and_then_cuts_the_power(card):
    guest = card.power_on()
    pack = guest.board.pack
    guest.wait_for(lambda: "PiSugar 3" in status(guest), "the pack")
    assert pack.writes == []
    pack.percent = 0
    assert guest.wait_for_the_halt() == "Power down"
    assert pack.cuts_power_at < math.inf and guest.board.pack_clock.writes == []
    assert not guest.board.lcd.lit


def test_imagers_settings_are_applied(image, system, card):
    card.pull_the_plug()
    card = Card(image, system[1])
    (entry,) = json.loads(image.with_suffix(".rpi-imager-manifest").read_text())["os_list"]
    words = card.read("cmdline.txt").strip()
    try:
        if entry["init_format"] == "systemd":
            card.write("firstrun.sh", FIRSTRUN)
            words += b" systemd.run=/boot/firmware/firstrun.sh systemd.run_success_action=reboot"
            card.write("cmdline.txt", words + b" systemd.unit=kernel-command-line.target")
            assert card.plug_in().wait_for_the_halt() == "Restarting system"
        else:
            card.write("user-data", USER_DATA)
            card.write("meta-data", b"instance-id: rpi-imager-1\n")
            card.write("cmdline.txt", words + b" ds=nocloud;i=rpi-imager-1")
        guest = booted(card)
        assert guest.run("hostname; systemctl is-active ssh tiltmaze").split() == [
            *("chosen", "active", "active")
        ]
        assert "stand-in-hash" in guest.run("getent shadow pi")
    finally:
        card.pull_the_plug()


def test_on_a_pis_own_controllers_the_game_has_its_buses_and_pins_from_its_start(image, system):
    if system[1] != "armhf":
        pytest.skip("only that kernel has a Pi's device tree")
    journal = journal_on_a_pi_2(image, until="Starting tiltmaze-coldplug.service")
    before, _, during = journal.partition("Starting tiltmaze.service")
    print(*re.findall(r"tiltmaze\[.*", during), sep="\n")
    assert "i2c-bcm2835" in before and " spi0" in before
    # QEMU has nothing behind that controller.
    assert "3f804000.i2c: i2c transfer timed out" in during
    assert "Started tiltmaze.service" in during and "button on GPIO17" in during


def test_boot_times_with_only_the_package(untuned, system, card):
    card.pull_the_plug()
    card = Card(untuned, system[1])
    try:
        card.write("userconf.txt", b"pi:*\n")
        booted(card).run("sync")  # A first boot has more to do.
        guest = booted(card)
        first_light, play = boot_times(guest)
        print("first light and play, in seconds:", first_light, play)
        print(guest.run("systemd-analyze; systemd-analyze critical-chain tiltmaze.service"))
        assert first_light < play
    finally:
        card.pull_the_plug()
