"""What the player has set on the device."""

from concurrent.futures import Future
from dataclasses import asdict

from tiltmaze.checks import Fields
from tiltmaze.game.preferences import Preferences
from tiltmaze.game.tilt import Calibration
from tiltmaze.state import Store


class Settings:
    def __init__(self, store: Store) -> None:
        self._store = store
        documents = store.documents
        self.calibration = Calibration.from_saved(
            Fields("calibration", documents.get("calibration", {}))
        )
        # The default is saved with any setting, so it is no sign of a choice.
        was_levelled = self.calibration != Calibration()
        saved = Fields("settings", documents.get("settings", {}))
        self.preferences = Preferences.from_saved(saved, was_levelled)

    def calibrate(self, calibration: Calibration) -> Future[bool]:
        self.calibration = calibration
        return self.save()

    def save(self) -> Future[bool]:
        preferences, calibration = asdict(self.preferences), self.calibration.to_saved()
        return self._store.put(settings=preferences, calibration=calibration)

    def change(self, name: str, value: object) -> Future[bool]:
        setattr(self.preferences, name, value)
        return self.save()
