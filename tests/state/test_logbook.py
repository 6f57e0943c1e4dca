"""A power cut is a copy of the directory, taken while the store is open."""

import base64
import errno
import os
import random
import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from tests.state.helpers import snapshot, win
from tiltmaze.state import Store, damage, state_file
from tiltmaze.state.database import Database
from tiltmaze.state.logbook import BLOCK
from tiltmaze.state.results import read_wins

WINS = [win(course=f"c{n}", level=n, trail=bytes([n]) * 40) for n in range(1, 5)]
LISTED = [replace(each, trail=b"") for each in WINS]


@pytest.fixture
def store(tmp_path):
    """The first win is in the database, and the other three in the logbook."""
    with Store(tmp_path / "card", background=False) as opened:
        for each in WINS:
            assert opened.record(each, progress=each.level).result()
        yield opened


@pytest.fixture
def cut(tmp_path):
    numbers = count()
    return lambda card=tmp_path / "card": shutil.copytree(card, tmp_path / str(next(numbers)))


def overwrite(path, offset, junk):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(junk)


def progress_in(directory):
    with Store(directory, background=False) as opened:
        return opened.documents.get("progress")


def test_a_save_is_one_block_synced_and_leaves_the_database_alone(store, tmp_path, monkeypatch):
    before, synced = snapshot(tmp_path / "card"), []
    monkeypatch.setattr(os, "fdatasync", lambda file: synced.append(os.fstat(file).st_size))
    assert store.record(win(), progress=9, game=None).result()
    after = snapshot(tmp_path / "card")
    assert after["state.db"] == before["state.db"]
    assert after["state.log"][0].startswith(before["state.log"][0]) and synced == [4 * BLOCK]


def test_a_win_reads_the_same_before_and_after_it_reaches_the_database(store, cut):
    assert store.record(replace(win(), seconds=14, par=18)).result()
    logged = read_wins(cut())
    store.close()
    assert repr(logged) == repr(read_wins(cut()))  # 18 equals 18.0, but prints otherwise.


def test_everything_is_there_after_one_power_cut_and_another(store, cut):
    card = cut()
    assert read_wins(card) == LISTED
    with Store(card, background=False) as second:
        assert second.documents == {"progress": 4}
        assert [second.best(each.course).result() for each in WINS] == WINS
        assert second.summary().result() == store.summary().result()
        assert list(second.levels("campaign", "", 1, False).result()) == [1, 2, 3, 4]
        second.record(win(), progress=5)
        card = cut(card)
    assert (read_wins(card), progress_in(card)) == ([*LISTED, win()], 5)


def test_after_a_stop_the_database_holds_everything(store, tmp_path):
    store.close()
    (tmp_path / "card" / "state.log").unlink()
    assert (read_wins(tmp_path / "card"), progress_in(tmp_path / "card")) == (LISTED, 4)


def test_a_cut_after_any_save_finds_each_win_once_as_the_logbook_goes_round(
    store, cut, tmp_path, monkeypatch
):
    monkeypatch.setattr(state_file, "FULL_SIZE", 3 * BLOCK)
    for level in range(5, 13):
        store.record(win(level=level), progress=level)
        store.put(game=level)
        card = cut()
        assert [each.level for each in read_wins(card)] == list(range(1, level + 1))
        assert progress_in(card) == level
    assert (tmp_path / "card" / "state.log").stat().st_size == 4 * BLOCK


@pytest.mark.parametrize("written", [0, 8, 512, BLOCK, 2 * BLOCK])
def test_a_torn_entry_costs_only_itself(store, cut, written):
    store.record(win(trail=b"\1" * 9000), progress=5)
    card = cut()
    overwrite(card / "state.log", 3 * BLOCK + written, b"\xff" * (3 * BLOCK - written))
    with Store(card, background=False) as second:
        assert (second.documents, second.notice) == ({"progress": 4}, None)
        second.record(win())
        assert read_wins(cut(card)) == [*LISTED, win()]


def test_a_bad_block_costs_only_its_own_entry(store, cut, caplog):
    card = cut()
    overwrite(card / "state.log", BLOCK + 50, b"junk")
    assert (read_wins(card), progress_in(card)) == ([*LISTED[:2], LISTED[3]], 4)
    assert "state.log is damaged" in caplog.text


def test_an_unreadable_logbook_is_named_and_left_alone(store, cut, monkeypatch, caplog):
    def read_bytes(path):
        raise OSError(errno.EIO, "Input/output error")  # As from read(), with no file's name.

    card = cut()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", read_bytes)
        patch.setattr(damage, "PAUSES", ())
        with Store(card, background=False) as second:
            assert not second.put(progress=9).result() and second.notice == state_file.FAILING
    assert "state.log" in caplog.text
    assert (read_wins(card), progress_in(card)) == (LISTED, 4)


def test_a_long_trail_is_written_once(store, cut, tmp_path):
    trail = random.Random(1).randbytes(20_000)
    sizes = []
    for length in (19_000, 19_500, 20_000):
        game = {"ball": length, "trail": base64.b64encode(trail[:length]).decode()}
        store.put(game=game)
        sizes.append((tmp_path / "card" / "state.log").stat().st_size // BLOCK)
    assert sizes == [10, 11, 12]
    with Store(cut()) as second:
        assert second.documents["game"] == game

    card = cut()
    overwrite(card / "state.log", 4 * BLOCK, b"junk")
    with Store(card) as second:
        assert second.documents == {"progress": 4}


@pytest.mark.parametrize("offset", [0, 200])
def test_a_rescue_takes_in_the_logbook(store, cut, offset):
    card = cut()
    overwrite(card / "state.db", offset, bytes(BLOCK - offset))
    assert (progress_in(card), read_wins(card)) == (4, LISTED)
    assert (card / "state-damaged-1.db").exists()


def test_moving_the_database_away_starts_afresh(store, cut):
    card = cut()
    (card / "state.db").unlink()
    with Store(card, background=False) as second:
        assert second.documents == {}
        second.put(game=1)
        assert read_wins(cut(card)) == []


def test_a_logbook_that_fails_gives_way_to_the_database(store, cut, monkeypatch):
    def fail(_):
        raise OSError(errno.EIO, "failed")

    monkeypatch.setattr(os, "fdatasync", fail)
    assert store.record(win(), progress=5).result() and store.notice is None
    card = cut()
    assert (read_wins(card), progress_in(card)) == ([*LISTED, win()], 5)


def test_scores_read_while_the_logbook_is_emptied_have_each_win_once(store, tmp_path, monkeypatch):
    wins = Database.wins
    monkeypatch.setattr(Database, "wins", lambda database: store.close() or wins(database))
    assert read_wins(tmp_path / "card") == LISTED
