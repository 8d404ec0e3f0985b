"""One uploaded file, opened once and read again only when the moderator's choices change."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from bot.files import archive, reading, sheets, unpacking
from bot.files.archive import Archive
from bot.files.layout import Layout
from bot.files.reading import Choices, Reading
from bot.files.sheets import Sheet
from core.refusal import Refusal
from core.words import _

MOST_SHEETS_TRIED = 5


class Upload:
    def __init__(self, content: bytes, choices: Choices | None = None) -> None:
        self.content = content
        self.choices = choices or Choices()
        self.sheet: Sheet | None = None
        self._read: Archive | Reading | None = None

    def choose(self, choices: Choices) -> None:
        if replace(choices, leave_out_bad_rows=self.choices.leave_out_bad_rows) != self.choices:
            self._read = None
            choices = replace(choices, leave_out_bad_rows=False)  # they may be other rows now
        self.choices = choices

    def read(self, now: datetime, progress: Callable[[str], None]) -> Archive | Reading:
        if self._read is None:
            content = unpacking.unpack(self.content)
            if archive.is_archive(content):
                self._read = archive.decode(content)
            else:
                self._read = self._read_sheet(content, now, progress)
        return self._read

    def _read_sheet(
        self, content: bytes, now: datetime, progress: Callable[[str], None]
    ) -> Reading:
        """With no sheet chosen, the first that has games, or else the first."""
        wanted = self.choices.sheet
        if self.sheet is None or (wanted and wanted != self.sheet.name):
            self.sheet = sheets.open_sheet(content, wanted)
        first = self.sheet
        if wanted and wanted not in first.others:
            raise Refusal(_("That file has no sheet called {name}."), name=wanted)
        if len(first.others) < 2:
            return reading.read(first, self.choices, now, progress)
        tried = [] if wanted or self.choices.columns else first.others[:MOST_SHEETS_TRIED]
        for name in tried:
            sheet = first if name == first.name else sheets.open_sheet(content, name)
            found = self._read_one_of_several(sheet, now, progress)
            if found.layout.sides and (found.games or found.two_way_date):
                self.sheet = sheet
                return found
        return self._read_one_of_several(first, now, progress)

    def _read_one_of_several(
        self, sheet: Sheet, now: datetime, progress: Callable[[str], None]
    ) -> Reading:
        """One bad sheet is no reason to refuse the workbook, as another can be chosen."""
        try:
            return reading.read(sheet, self.choices, now, progress)
        except Refusal as refusal:
            return Reading(Layout({}, [], [], 0), refusal)
