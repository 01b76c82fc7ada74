//! Files that are written whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use pleach::formats::WriteError;
use tempfile::NamedTempFile;

use crate::context::Context;
use crate::failure::{Failure, Result, refuse};

/// Linux follows no more links than this, either.
const MAX_LINKS: usize = 40;

type Written = Result<(), WriteError>;

/// The last temporary file that was made.
static DRAFT: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Removes the temporary file, if there is one, for a program that is about to end with no unwinding.
/// No other can be made afterwards.
pub(crate) fn discard_draft() {
    let draft = DRAFT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(path) = &*draft {
        let _may_be_gone = std::fs::remove_file(path);
    }
    std::mem::forget(draft);
}

/// Where a chain of links ends, whether or not a file is there.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = path.with_file_name("").join(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// A temporary file beside `path`, with the permissions that a plain new file would get.
fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref());
    tempfile::Builder::new().make_in(folder, |path| {
        // A refused allocation takes the lock, so the path is copied first.
        let copy = path.to_owned();
        let mut draft = DRAFT.lock().unwrap_or_else(PoisonError::into_inner);
        let file = File::create_new(path)?;
        *draft = Some(copy);
        Ok(file)
    })
}

/// Whether the path leads to a pipe, a device or the like, which can be written but not replaced.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

fn replace(path: &Path, write: impl FnOnce(&mut File) -> Written) -> Written {
    let path = behind_links(path)?;
    let mut draft = draft_of(&path)?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(io::Error::from)?;
    Ok(())
}

/// A path that was found to be writable before the work began.
pub(crate) struct OutputFile {
    path: PathBuf,
    pub(crate) extension: &'static str,
}

impl OutputFile {
    /// Fails unless the path ends in one of `extensions` and its folder takes new files.
    pub(crate) fn if_given(
        path: Option<&Path>,
        extensions: &[&'static str],
        context: &Context,
    ) -> Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        let given = path.extension().filter(|_| !path.is_dir()).unwrap_or_default();
        let Some(&extension) = extensions.iter().find(|known| given.eq_ignore_ascii_case(known))
        else {
            let expected = extensions.join(" or .");
            return refuse(format!("{}: expected the name of a .{expected} file", path.display()));
        };
        let file = Self { path: path.into(), extension };
        if !is_stream(path) {
            context.signals.catch();
            let draft = behind_links(path).and_then(|target| draft_of(&target));
            draft.map_err(|error| file.failure(&error))?;
        }
        Ok(Some(file))
    }

    fn failure(&self, error: &io::Error) -> Failure {
        // Other errors name the temporary file in their text.
        let cause = match error.kind() {
            io::ErrorKind::BrokenPipe => return Failure::ClosedPipe,
            io::ErrorKind::Other => error.to_string(),
            kind => kind.to_string(),
        };
        Failure::Bad(format!("{}: cannot be written: {cause}", self.path.display()))
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result {
        self.write_with(|file| Ok(file.write_all(bytes)?))
    }

    pub(crate) fn write_with(&self, write: impl FnOnce(&mut File) -> Written) -> Result {
        let written = if is_stream(&self.path) {
            let stream = File::options().write(true).open(&self.path);
            stream.map_err(WriteError::from).and_then(|mut stream| write(&mut stream))
        } else {
            replace(&self.path, write)
        };
        written.map_err(|error| match error {
            WriteError::Io(error) => self.failure(&error),
            other => other.into(),
        })
    }
}
