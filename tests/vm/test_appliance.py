"""`make install` and the package under real systemd. README.md describes the guest."""

import json
import math
import re
import subprocess

import pytest
from PIL import Image

from tests.vm.guest import BUILD, REPO, Card, build, make_deb
from tests.vm.player import mazes_started, shows_a_maze, status, steer

CONFIG = "/etc/tiltmaze/config.toml"
PROGRAM = ("Makefile", "drivers", "firmware_py", "systemd")
RELEASE = "5bb8bf2"


def send_tree(guest, archive, folder):
    guest.send(archive, "/tmp/tree.tar")
    guest.run(f"runuser -u pi -- sh -c 'mkdir {folder} && tar -xf /tmp/tree.tar -C {folder}'")


@pytest.fixture(scope="session")
def fresh_pi():
    """A new system with a copy of the working tree in the home of its owner, "pi"."""
    card = Card(build("bookworm", "amd64"), "amd64")
    tree = subprocess.check_output(["tar", "-cz", "--exclude=__pycache__", *PROGRAM], cwd=REPO)
    try:
        send_tree(card.power_on(), tree, "/home/pi/tiltmaze")
        yield card
    finally:
        card.pull_the_plug()


@pytest.fixture(scope="session")
def installation(fresh_pi):
    """What the installer printed. The plug is pulled as soon as it returns."""
    guest = fresh_pi.power_on()
    dry_run = guest.as_owner("make --silent install DRY_RUN=1")
    real_run = guest.as_owner("sudo make --silent install")
    guest.cut_power()
    (BUILD / "install.log").write_text(real_run)
    return dry_run, real_run


@pytest.fixture
def pi(fresh_pi, installation):
    yield fresh_pi
    if fresh_pi.guest.is_on:
        print(fresh_pi.guest.journal())  # pytest shows it if the test failed.


@pytest.fixture
def guest(pi, request):
    guest = pi.power_on()
    yield guest
    guest.board.tilt(0, 0)
    Image.fromarray(guest.board.panel.pixels() * 255).save(BUILD / f"{request.node.name}.png")


@pytest.fixture
def game(guest):
    """The guest, with the daemon freshly started, tracing, and in play."""
    guest.start_tracing()
    return guest


def test_the_installer_does_what_its_dry_run_said_and_asks_for_a_reboot(installation):
    dry_run, real_run = installation
    planned = re.findall(r"^would (.*)", dry_run, re.MULTILINE)
    assert "write /boot/firmware/config.txt" in planned
    assert [line for line in real_run.splitlines() if line in planned] == planned
    assert real_run.endswith("sudo reboot")


def test_it_boots_into_a_maze_as_the_service_user_with_no_network(guest):
    guest.wait_for(lambda: guest.unit("ActiveState") == "active", "the service")
    guest.wait_for(lambda: mazes_started(guest) and shows_a_maze(guest.board.panel), "a maze")
    process = guest.unit("MainPID")
    assert guest.run(f"ps -o user= {process}") == "tiltmaze"
    assert guest.run(f"readlink /proc/{process}/ns/net") != guest.run("readlink /proc/1/ns/net")
    assert guest.run("systemctl is-active network.target || true") == "inactive"
    assert (guest.unit("NRestarts"), guest.unit("DropInPaths")) == ("0", "")
    guest.wait_for(
        lambda: re.search("MPU-6050.*SSD1306|SSD1306.*MPU-6050", status(guest)), "the parts"
    )
    guest.run("systemd-analyze security --threshold=15 tiltmaze")


def test_installing_again_changes_nothing(guest):
    process = guest.unit("MainPID")
    output = guest.as_owner("sudo make --silent install")
    assert output == "tiltmaze is up to date. No reboot is needed."
    assert guest.unit("MainPID") == process
    assert guest.run("find /home/pi -not -user pi") == ""


def test_a_press_gives_one_new_maze(game):
    before = mazes_started(game)
    old = game.tick["maze"]
    game.press_button()
    game.wait_for(lambda: game.tick["maze"] != old and game.tick["scene"] == "play", "a new maze")
    assert mazes_started(game) == [*before, game.tick["maze"]]


def test_the_status_shows_a_fault_while_it_lasts(game):
    healthy, process = status(game), game.unit("MainPID")
    game.board.sensor.plugged = False
    game.wait_for(lambda: game.tick["scene"] == "fault", "the fault")
    game.wait_for(
        lambda: status(game) != healthy and "sensor" in status(game).lower(), "its status"
    )
    game.board.sensor.plugged = True
    game.wait_for(lambda: game.tick["scene"] == "play" and status(game) == healthy, "the recovery")
    assert game.unit("MainPID") == process


def test_a_frozen_daemon_is_restarted_and_resumes(game):
    code, start = game.tick["maze"], game.tick["ball"]
    steer(game, until=lambda tick: math.dist(tick["ball"], start) > 2)
    moved_at = game.tick["t"]
    game.wait_for(lambda: game.tick["t"] > moved_at + 16, "the daemon's next save")
    game.run(f"kill -STOP {game.unit('MainPID')}")
    game.wait_for(lambda: game.unit("NRestarts") == "1", "the watchdog")
    game.tick = None
    game.wait_for(lambda: game.tick and game.tick["scene"] == "play", "play to resume")
    assert "Watchdog timeout" in game.journal()
    assert game.tick["maze"] == code
    assert math.dist(game.tick["ball"], start) > 0.5


def test_tilting_wins_and_the_win_survives_a_power_cut(pi, game):
    code = game.tick["maze"]
    steer(game, until=lambda tick: tick["scene"] == "won")
    game.cut_power()
    guest = pi.power_on()
    assert code in [win["maze"] for win in json.loads(guest.as_owner("tiltmaze scores --json"))]
    assert code not in guest.wait_for(lambda: mazes_started(guest), "the next maze")


def test_a_long_hold_saves_and_powers_off(pi, game):
    code = game.tick["maze"]
    game.hold_button()
    assert game.wait_for_the_halt() == "Power down"
    assert not game.board.panel.lit
    guest = pi.power_on()
    assert guest.wait_for(lambda: mazes_started(guest), "a maze") == [code]


def test_stopping_darkens_the_panel_and_leaves_the_pi_on(game):
    game.run("systemctl stop tiltmaze")
    assert (game.unit("Result"), game.unit("ExecMainStatus")) == ("success", "0")
    assert not game.board.panel.lit
    assert "poweroff" not in game.run("systemctl list-jobs")


def test_a_bad_config_is_shown_and_does_not_spin(guest):
    guest.run(f"printf '[display]\\nwidht = 128\\n' > {CONFIG}; systemctl restart tiltmaze")
    fed_at = guest.unit("WatchdogTimestampMonotonic")
    guest.wait_for(lambda: guest.unit("WatchdogTimestampMonotonic") != fed_at, "the loop to run")
    guest.wait_for(lambda: "widht" in status(guest) and "widht" in guest.journal(), "the mistake")
    guest.wait_for(lambda: guest.board.panel.pixels().any(), "the panel")
    assert (guest.unit("ActiveState"), guest.unit("NRestarts")) == ("active", "0")


def test_the_service_reaches_spi(guest):
    matrix = '[display]\\ntype = "max7219"\\nwidth = 8\\nheight = 8\\n'
    guest.run(f"printf '{matrix}' > {CONFIG}; systemctl restart tiltmaze")
    guest.wait_for(
        lambda: "MAX7219" in status(guest) and guest.board.matrix.pixels().any(), "the LEDs"
    )


def test_upgrade_uninstall_and_reinstall_keep_config_and_scores(guest):
    guest.run(f"echo '# mine' > {CONFIG}")
    scores, process = guest.as_owner("tiltmaze scores --json"), guest.unit("MainPID")
    guest.as_owner("""sed -i 's/^VERSION = .*/VERSION = "99"/' firmware_py/tiltmaze/__init__.py""")
    guest.as_owner("sudo make install")
    assert guest.as_owner("tiltmaze --version") == "tiltmaze 99"
    assert guest.unit("MainPID") not in ("0", process)

    guest.run("rm -rf /run/systemd/system/tiltmaze.service.d")
    guest.as_owner("sudo make uninstall")
    guest.run("cmp /boot/firmware/config.txt /usr/share/guest/config.txt && ! id tiltmaze")
    left = guest.run("find /boot /etc /opt /usr/local /var/lib -name '*tiltmaze*'")
    assert left.split() == ["/etc/tiltmaze", "/var/lib/tiltmaze"]
    assert not guest.board.panel.lit

    guest.as_owner("sudo make install")
    assert guest.run(f"cat {CONFIG}") == "# mine"
    assert guest.as_owner("tiltmaze scores --json") == scores
    assert guest.run("find /var/lib/tiltmaze -not -user tiltmaze") == ""


def test_the_package_takes_over_from_the_release_and_make_install_from_the_package(guest):
    guest.as_owner("sudo make uninstall")
    guest.run(f"rm -rf /var/lib/tiltmaze /run/systemd/system/tiltmaze.*; echo '# mine' > {CONFIG}")
    release = subprocess.check_output(
        ["git", "archive", "--format=tgz", RELEASE, *PROGRAM], cwd=REPO
    )
    send_tree(guest, release, "/home/pi/release")
    guest.run("make -C /home/pi/release install")
    guest.start_tracing()  # Its change to the unit names /usr/local/bin/tiltmaze.
    code = guest.tick["maze"]
    steer(guest, until=lambda tick: tick["scene"] == "won")

    def runs_with_all_kept(unit):
        assert (guest.unit("ActiveState"), guest.unit("UnitFileState")) == ("active", "enabled")
        assert guest.unit("FragmentPath").endswith(unit)
        assert guest.run(f"cat {CONFIG}") == "# mine"
        assert code in guest.as_owner("tiltmaze scores --json")

    guest.send(make_deb().read_bytes(), "/tmp/tiltmaze.deb")
    guest.run("apt-get install --yes /tmp/tiltmaze.deb")
    runs_with_all_kept("lib/systemd/system/tiltmaze.service")
    assert guest.run("ls /opt; systemctl --failed --no-legend") == ""
    assert "as a Debian package" in guest.as_owner("sudo make install || true")

    guest.run("apt-get remove --yes tiltmaze")
    guest.run("cmp /boot/firmware/config.txt /usr/share/guest/config.txt && ! id tiltmaze")
    assert not guest.board.panel.lit
    guest.as_owner("sudo make install")
    guest.run("apt-get purge --yes tiltmaze")
    runs_with_all_kept("/etc/systemd/system/tiltmaze.service")

    guest.run("apt-get install --yes /tmp/tiltmaze.deb")
    runs_with_all_kept("lib/systemd/system/tiltmaze.service")
    guest.run("rm -r /run/systemd/system/tiltmaze.*; apt-get purge --yes tiltmaze")
    assert guest.run("find /boot /etc /opt /usr /var/lib -name '*tiltmaze*'") == ""
