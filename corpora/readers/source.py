"""One file, as it is handed to a reader."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

TRANSCRIPT_SUFFIXES = (".cha", ".cex", ".xml", ".conllu", ".eaf", ".srt", ".vtt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
BABYLM_SUFFIXES = (".train", ".dev", ".test")
SUFFIXES = (
    *(*TRANSCRIPT_SUFFIXES, ".json", ".csv", ".tsv", ".txt"),
    *(*WORKBOOK_SUFFIXES, *BABYLM_SUFFIXES),
)


@dataclass(frozen=True)
class Source:
    file: Path
    member: str  # its name within `file`, if that is a zip
    place: str  # its path from the folder or zip that the user gave, that one's name included
    named: bool  # by the user, not just found in a folder or a zip
    size: int = 0
    checksum: int = 0
    among_transcripts: bool = False  # its folder or zip holds files of TRANSCRIPT_SUFFIXES

    @property
    def path(self) -> str:
        """For messages."""
        return f"{self.file}/{self.member}" if self.member else str(self.file)

    @property
    def name(self) -> str:
        return self.place.rpartition("/")[2]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()
