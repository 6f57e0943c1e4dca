"""Sets a damaged file aside, and puts all that can still be read into a new one."""

import os
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from tiltmaze.state import files, old_log
from tiltmaze.state.damage import DISK_ERRORS
from tiltmaze.state.database import Database
from tiltmaze.state.salvage import log_id_in, salvage
from tiltmaze_systemd.disk import sync_directory


def rebuild(path: Path, latest: Mapping[str, str]) -> Path:
    """Returns where the damaged file now is. `latest` documents win over those in it.

    The last step is one rename, so a power cut leaves either the old file or the whole new one.
    """
    image = path.read_bytes()
    aside = files.unused_name(path, "damaged")
    new = path.with_stem(f"{path.stem}-new")
    try:
        files.remove(new)
        files.create(new)
        documents, wins = salvage(image)
        log = old_log.read(path, log_id_in(image))
        with closing(Database(new)) as database:
            database.write({**documents, **log.documents, **latest}, wins + log.wins)
        files.journal_of(new).unlink()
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
