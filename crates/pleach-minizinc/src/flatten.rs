//! Flattening a model with the user's MiniZinc.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use pleach_core::{Budget, Stop};
use pleach_formats::{Input, Lines, ReadError};

use crate::declared::{Declared, MARK};
use crate::install::install;
use crate::problem::FlatZinc;

/// Why a model was not flattened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FlattenError {
    /// There is no `minizinc` on the path.
    #[error(
        "a .mzn model needs the program `minizinc`, which was not found: install your system's minizinc package, or get it from minizinc.org"
    )]
    Missing,
    /// MiniZinc refused the model, with these words.
    #[error("MiniZinc cannot flatten the model:\n{0}")]
    Refused(String),
    /// A file cannot be read, or its FlatZinc has something that Pleach lacks.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The budget ended.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// A working file or the program could not be used.
    #[error("cannot run MiniZinc: {0}")]
    Io(#[from] io::Error),
}

struct MiniZinc<'a> {
    folder: &'a Path,
    arguments: Vec<OsString>,
    /// Each copy that stands in for a user's file, and that file.
    copies: Vec<[PathBuf; 2]>,
    budget: &'a Budget,
    warnings: Vec<ReadError>,
}

impl MiniZinc<'_> {
    /// Passes on a model or its data. MiniZinc reads only plain UTF-8, and takes a comment to run past
    /// a lone CR, so a file in any other form is passed as a copy.
    fn add_file(&mut self, file: &Path) -> Result<(), FlattenError> {
        let (mut lines, mut text) = (Lines::new(Input::open(file)?), String::new());
        while lines.advance()? {
            text.extend([lines.raw_line(), "\n"]);
        }
        self.warnings.extend(lines.take_warnings());
        // An absolute path cannot be taken for an option.
        let file = std::path::absolute(file)?;
        if std::fs::read_to_string(&file).is_ok_and(|own| own.lines().eq(text.lines())) {
            self.arguments.push(file.into());
            return Ok(());
        }
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let name = name.trim_end_matches(".gz").trim_end_matches(".xz");
        let copy = self.folder.join(format!("{}-{name}", self.copies.len()));
        std::fs::write(&copy, text)?;
        let beside = file.parent().unwrap_or(&file);
        self.arguments.extend(["-I".into(), beside.into(), copy.clone().into()]);
        self.copies.push([copy, file]);
        Ok(())
    }

    /// Runs it with no shell, and returns what it wrote on its two streams.
    fn run(&self, more: &[&std::ffi::OsStr]) -> Result<[String; 2], FlattenError> {
        let streams = ["out", "err"].map(|name| self.folder.join(name));
        let mut command = Command::new("minizinc");
        command.args(&self.arguments).args(more).stdin(Stdio::null());
        command
            .stdout(std::fs::File::create(&streams[0])?)
            .stderr(std::fs::File::create(&streams[1])?);
        let mut child = command.spawn().map_err(|error| {
            if error.kind() == ErrorKind::NotFound { FlattenError::Missing } else { error.into() }
        })?;
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break status;
            } else if let Err(stop) = self.budget.check() {
                child.kill().and_then(|()| child.wait())?;
                return Err(stop.into());
            }
            std::thread::sleep(Duration::from_millis(2));
        };
        let [out, err] = streams.map(|path| {
            std::fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        });
        let rename = |text: String, [copy, file]: &[PathBuf; 2]| {
            text.replace(&*copy.to_string_lossy(), &file.to_string_lossy())
        };
        let (out, err) = (out?, self.copies.iter().fold(err?, rename));
        let lines =
            || err.lines().filter(|line| !line.starts_with(MARK)).collect::<Vec<_>>().join("\n");
        if status.success() {
            Ok([out, err])
        } else {
            Err(FlattenError::Refused(lines().trim().into()))
        }
    }
}

impl FlatZinc {
    /// Flattens a model and its data files with the user's `minizinc`. Each of `assignments` is passed
    /// as by `-D`. Every variable that the model declares is an output.
    pub fn flatten(
        files: &[PathBuf],
        assignments: &[String],
        budget: &Budget,
    ) -> Result<Self, FlattenError> {
        let folder = tempfile::tempdir()?;
        let configuration = install(folder.path(), &std::env::current_exe()?)?;
        let arguments = vec!["--solver".into(), configuration.into()];
        let mut minizinc = MiniZinc {
            folder: folder.path(),
            arguments,
            copies: Vec::new(),
            budget,
            warnings: Vec::new(),
        };
        files.iter().try_for_each(|file| minizinc.add_file(file))?;
        minizinc
            .arguments
            .extend(assignments.iter().flat_map(|assignment| ["-D".into(), assignment.into()]));
        let [out, _] = minizinc.run(&["--model-types-only".as_ref()])?;
        let declared = Declared::parse(&out).map_err(|error| {
            FlattenError::Refused(format!("its list of types cannot be read: {error}"))
        })?;
        let [extra, flat] = ["pleach-outputs.mzn", "flat.fzn"].map(|name| folder.path().join(name));
        std::fs::write(&extra, declared.items())?;
        let [_, err] = minizinc.run(&[
            extra.as_ref(),
            "--compile".as_ref(),
            "--no-output-ozn".as_ref(),
            "--fzn".as_ref(),
            flat.as_ref(),
        ])?;
        let name = format!(
            "the FlatZinc of {}",
            files.first().map_or(Path::new(""), PathBuf::as_path).display()
        );
        let mut model = Self::read(Input::new(name, std::fs::File::open(flat)?))?;
        model.outputs = declared.named(std::mem::take(&mut model.declared), &err);
        let messages =
            err.lines().filter(|line| !line.trim().is_empty() && !line.starts_with(MARK));
        model.warnings = messages.map(|line| format!("MiniZinc: {line}")).collect();
        model.warnings.extend(minizinc.warnings.iter().map(ReadError::to_string));
        Ok(model)
    }
}
