"""Files that are written whole or not at all."""

import shutil
import uuid
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Follows links, and writes straight into a pipe or a device, as the command line does."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)
        return
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
