"""Sets a damaged file aside, and puts all that can still be read into a new one."""

import itertools
import os
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from tiltmaze.state import files
from tiltmaze.state.damage import DISK_ERRORS
from tiltmaze.state.database import Database
from tiltmaze.state.logbook import Logbook, first_volume
from tiltmaze.state.salvage import salvage, volume_in
from tiltmaze_systemd.disk import sync_directory


def rebuild(path: Path, latest: Mapping[str, str]) -> Path:
    """Returns where the damaged file now is. `latest` documents win over those in it.

    The last step is one rename, so a power cut leaves either the old file or the whole new one.
    """
    image = path.read_bytes()
    names = (path.with_stem(f"{path.stem}-damaged-{n}") for n in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    new = path.with_stem(f"{path.stem}-new")
    try:
        files.remove(new)
        files.create(new)
        documents, wins = salvage(image)
        volume = volume_in(image)
        logbook = Logbook.read(path, first_volume(path) if volume is None else volume)
        with closing(Database(new)) as database:
            database.write({**documents, **logbook.documents, **latest}, wins + logbook.wins)
        files.create(aside)
        with aside.open("wb") as copy:  # Not a hard link, which FAT lacks.
            copy.write(image)
            copy.flush()
            os.fsync(copy.fileno())
        new.replace(path)
    except DISK_ERRORS:
        files.remove(new)
        files.remove(aside)
        raise
    sync_directory(path.parent)
    return aside
