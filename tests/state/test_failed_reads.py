"""SQLite reports a failed read as corruption, which must never be believed of a sound file."""

import shutil

import pytest

from tests.state.failing_reads import failing_reads
from tests.state.helpers import cut_power_in_a_write, win
from tiltmaze.errors import SystemFaultError
from tiltmaze.state import Store, damage, state_file
from tiltmaze.state.results import read_wins

OLD, NEW = win(trail=bytes(9000)), win(course="new")


@pytest.fixture
def sound(tmp_path):
    with Store(tmp_path / "sound") as store:
        store.record(OLD, progress=7)
    return tmp_path / "sound"


def play(directory):
    with Store(directory, background=False) as store:
        seen = dict(store.documents), store.best("course").result()
        saved = store.record(NEW, game=1).result()
        wins = store.summary().result().wins
    return *seen, saved, wins, store.notice


def at_every_read(sound, job, length):
    """What the job gives, and where, when `length` reads in a row fail."""
    with failing_reads() as reads:
        job(shutil.copytree(sound, sound.with_name("counted")))
    assert len(reads) >= 4
    for first in range(len(reads)):
        directory = shutil.copytree(sound, sound.with_name(str(first)))
        with failing_reads(range(first, first + length).__contains__) as made:
            outcome = job(directory)
        assert len(made) > first
        yield outcome, directory


@pytest.mark.parametrize("length", [1, 3])
def test_a_passing_error_at_any_read_goes_unnoticed(sound, length):
    for outcome, directory in at_every_read(sound, play, length):
        assert outcome == ({"progress": 7}, OLD, True, 2, None)
        assert not list(directory.glob("state-*"))


def test_a_passing_error_in_undoing_a_power_cut_goes_unnoticed(sound):
    cut_power_in_a_write(sound)
    for outcome, _ in at_every_read(sound, play, 1):
        assert outcome == ({"progress": 7}, OLD, True, 2, None)


@pytest.mark.parametrize("after_a_power_cut", [False, True])
def test_errors_that_last_from_any_read_on_lose_nothing_saved(sound, after_a_power_cut):
    if after_a_power_cut:
        cut_power_in_a_write(sound)
    for (*_, saved, _, notice), directory in at_every_read(sound, play, 10**6):
        assert notice == state_file.FAILING
        assert not list(directory.glob("*damaged*"))
        with Store(directory, background=False) as store:
            assert (store.documents["progress"], store.best("course").result()) == (7, OLD)
            assert store.summary().result().wins == 1 + saved


def test_a_start_waits_out_a_second_of_errors(sound, monkeypatch):
    slept = []
    monkeypatch.undo()
    monkeypatch.setattr(damage.time, "sleep", slept.append)
    with failing_reads(lambda _: sum(slept) < 1), Store(sound) as store:
        assert (store.documents, store.notice) == ({"progress": 7}, None)


def test_scores_outlasts_a_passing_error(sound):
    for wins, _ in at_every_read(sound, read_wins, 1):
        assert wins == [win()]


def test_scores_never_calls_a_sound_file_damaged(sound):
    def complaint(directory):
        try:
            read_wins(directory)
        except SystemFaultError as error:
            return str(error).replace(str(directory), "")

    for message, _ in at_every_read(sound, complaint, 10**6):
        assert message.startswith("cannot read") and "malformed" not in message
