"""Public corpora, downloaded at pinned commits and checked against their checksums."""

import logging
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ...errors import ChildsimError, suggestion
from .files import cache_folder, read_packaged

HOST = "https://raw.githubusercontent.com"
TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Download:
    name: str
    description: str
    repository: str
    commit: str
    path: str
    licence: str
    citations: list[str]
    files: dict[str, str]  # each with its SHA-256

    @property
    def folder(self) -> Path:
        return fetched_folder(self.name)

    @property
    def terms(self) -> str:
        citations = "".join(f"\n  {citation}" for citation in self.citations)
        return f"{self.name}: {self.description}\nLicence: {self.licence}\nPlease cite:{citations}"

    @property
    def manual_route(self) -> str:
        return (
            f"Or download https://github.com/{self.repository}/archive/{self.commit}.zip "
            f"elsewhere, unpack it, and give its folder {self.path} as the corpus."
        )


@cache
def downloads() -> dict[str, Download]:
    return {name: Download(name, **facts) for name, facts in read_packaged("downloads").items()}


def fetched_folder(name: str) -> Path:
    return cache_folder() / "corpora" / name


def fetch(
    name: str,
    *,
    mirror: str | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Download:
    """Afterwards `name` works as a path. Show the user the `terms` of what is returned.

    The corpus appears whole or not at all. A second call resumes, or repairs damaged files.
    """
    if name not in downloads():
        hint = suggestion(name, downloads()) or f" Choose from {', '.join(downloads())}."
        raise ChildsimError(f"There is no corpus '{name}' to fetch.{hint}")
    from filelock import FileLock

    download = downloads()[name]
    host = (mirror or os.environ.get("CHILDSIM_MIRROR") or HOST).rstrip("/")
    try:
        download.folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(download.folder.with_suffix(".lock")):
            draft = download.folder if download.folder.is_dir() else fetched_folder(f".{name}")
            for done, file in enumerate(download.files, 1):
                _fetch_file(download, file, host, draft)
                progress(done, len(download.files))
            if draft != download.folder:
                draft.rename(download.folder)
    except OSError as error:
        raise ChildsimError(f"Cannot write to {download.folder}: {error.strerror}.") from None
    return download


def _fetch_file(download: Download, file: str, host: str, folder: Path) -> None:
    import pooch
    import requests

    pooch.get_logger().setLevel(logging.WARNING)
    url = f"{host}/{download.repository}/{download.commit}/{download.path}/{file}"
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS, chunk_size=1 << 16)
    target = folder / file
    try:
        pooch.retrieve(url, download.files[file], target.name, target.parent, downloader=downloader)
    except requests.HTTPError as error:
        cause = f"The server refused {file} ({error})"
    except requests.exceptions.ChunkedEncodingError:
        cause = f"The connection was cut during {file}"
    except requests.RequestException:
        cause = f"Cannot reach {host}: there seems to be no network"
    except ValueError:
        cause = f"{file} arrived with the wrong checksum and was discarded"
    else:
        return
    raise ChildsimError(f"{cause}. Fetch again to resume. {download.manual_route}")
