//! Files that are written whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Failure;

/// A path that was found to be writable before the work began.
pub(crate) struct OutputFile(PathBuf);

impl OutputFile {
    /// Fails unless the path ends in `extension` and its folder takes new files.
    pub(crate) fn new(path: &Path, extension: &str) -> Result<Self, Failure> {
        if !path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) || path.is_dir()
        {
            return Err(Failure::Bad(format!(
                "{}: expected the name of a .{extension} file",
                path.display()
            )));
        }
        // Writing through a link replaces the file that it names, and not the link.
        let file = Self(path.canonicalize().unwrap_or_else(|_| path.into()));
        file.draft().map_err(|error| file.failure(&error))?;
        Ok(file)
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::Bad(format!("{}: cannot be written: {}", self.0.display(), error.kind()))
    }

    /// A temporary file beside the path, with the permissions that a plain new file would get.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.0.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref());
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        let written = self.draft().and_then(|mut draft| {
            if let Ok(old) = self.0.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.write_all(bytes)?;
            draft.as_file().sync_all()?;
            Ok(draft.persist(&self.0)?)
        });
        written.map(drop).map_err(|error| self.failure(&error))
    }
}
