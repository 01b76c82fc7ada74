//! Flattening a model with the user's MiniZinc.

mod child;
mod declared;
mod types;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use child::{Ended, Workshop};
use declared::Declared;
use pleach_core::{Error, Manager, Message, Stop, message};
use pleach_formats::{Input, Lines, ReadError, ReadOptions};
use pleach_names::charset_advice;

use crate::flat::{FlatZinc, Output};
use crate::install::install;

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
    #[error("{}", Message::from(self))]
    Refused(Message),
    /// A file cannot be read, or its FlatZinc has something that Pleach lacks.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The budget ended.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// A working file or the program could not be used.
    #[error("cannot run MiniZinc: {0}")]
    Io(#[from] io::Error),
    /// The model declares a variable of a type that Pleach lacks. The text names both.
    #[error("{0}")]
    Unsupported(String),
    /// MiniZinc needs more memory than the limit or the system allows.
    #[error(transparent)]
    Memory(Error),
}

impl From<&FlattenError> for Message {
    fn from(error: &FlattenError) -> Self {
        match error {
            FlattenError::Refused(words) => {
                message!("MiniZinc cannot flatten the model:\n{}", words.clone())
            }
            other => other.to_string().into(),
        }
    }
}

impl From<Error> for FlattenError {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(stop) => Self::Stopped(stop),
            other => Self::Memory(other),
        }
    }
}

/// A model or its data.
struct UserFile {
    /// Absolute, so that it cannot be taken for an option.
    path: PathBuf,
    /// Its text, if MiniZinc has to be given a copy. It reads only regular files in plain UTF-8, and
    /// takes a comment to run past a lone CR.
    text: Option<String>,
    /// The fault, if it has bytes that could not be decoded. They are harmless in a comment.
    undecoded: Option<ReadError>,
}

impl UserFile {
    fn read(path: &Path, options: &ReadOptions, manager: &Manager) -> Result<Self, FlattenError> {
        let input = Input::open(path)?.memory_limit(manager.limits().memory().available());
        let mut lines = Lines::new(input.options(options.clone()));
        let mut text = String::new();
        while lines.advance()? {
            manager.limits().check()?;
            text.extend([lines.raw_line(), "\n"]);
            lines.check_size(text.len())?;
        }
        let is_plain = path.is_file()
            && std::fs::read_to_string(path).is_ok_and(|plain| plain.lines().eq(text.lines()));
        let cause = message!("the line cannot be decoded, so {}", charset_advice());
        let undecoded = lines.first_undecoded().map(|line| lines.fault_at(Some(line), cause));
        Ok(Self { path: std::path::absolute(path)?, text: (!is_plain).then_some(text), undecoded })
    }
}

/// A file that stands in for one of the user's.
struct StandIn {
    copy: PathBuf,
    original: PathBuf,
}

/// MiniZinc, with the arguments that name a model and its data.
struct MiniZinc<'a> {
    workshop: Workshop,
    arguments: Vec<OsString>,
    stand_ins: Vec<StandIn>,
    /// The first line of the user's files that could not be decoded.
    undecoded: Option<ReadError>,
    manager: &'a Manager,
}

impl<'a> MiniZinc<'a> {
    fn new(files: Vec<UserFile>, assignments: &[String], manager: &'a Manager) -> io::Result<Self> {
        let workshop = Workshop::new()?;
        let configuration = install(workshop.folder(), &std::env::current_exe()?)?;
        let mut arguments: Vec<OsString> = vec!["--solver".into(), configuration.into()];
        let mut stand_ins = Vec::new();
        let undecoded = files.iter().find_map(|file| file.undecoded.clone());
        for UserFile { path, text, .. } in files {
            let Some(text) = text else {
                arguments.push(path.into());
                continue;
            };
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let name = name.trim_end_matches(".gz").trim_end_matches(".xz");
            let copy = workshop.folder().join(format!("{}-{name}", stand_ins.len()));
            std::fs::write(&copy, text)?;
            let beside = path.parent().unwrap_or(&path);
            arguments.extend(["-I".into(), beside.into(), copy.clone().into()]);
            stand_ins.push(StandIn { copy, original: path });
        }
        for assignment in assignments {
            arguments.extend(["-D".into(), assignment.into()]);
        }
        Ok(Self { workshop, arguments, stand_ins, undecoded, manager })
    }

    /// Runs it with `more` arguments. Its messages name the user's own files.
    fn run(&self, more: &[OsString]) -> Result<Ended, FlattenError> {
        let mut ended = self.workshop.run(&[&self.arguments, more].concat(), self.manager)?;
        for StandIn { copy, original } in &self.stand_ins {
            ended.err = ended.err.replace(&*copy.to_string_lossy(), &original.to_string_lossy());
        }
        if ended.status.success() {
            return Ok(ended);
        }
        let mut words = Vec::from_iter(declared::messages(&ended.err).map(String::from));
        let is_out_of_memory =
            |line: &String| line.ends_with("std::bad_alloc") || line.ends_with("out of memory");
        if words.iter().any(is_out_of_memory) {
            return Err(Error::OutOfMemory.into());
        }
        if words.is_empty() || ended.status.code().is_none() {
            words.push(format!("it ended with {}", ended.status));
        }
        Err(FlattenError::Refused(match self.undecoded.clone() {
            Some(undecoded) => message!("{}\n{}", words.join("\n"), undecoded),
            None => words.join("\n").into(),
        }))
    }
}

impl FlatZinc {
    /// Flattens a model and its data files with the user's `minizinc`. Each of `assignments` is passed
    /// as by `-D`. Every variable that the model declares is an output.
    ///
    /// That program runs within the budget of `manager`, and on Linux within its memory limit too. However the call
    /// ends, it leaves no process and no temporary file.
    pub fn flatten(
        files: &[PathBuf],
        assignments: &[String],
        options: &ReadOptions,
        manager: &Manager,
    ) -> Result<Self, FlattenError> {
        let name = files.first().map_or(Path::new(""), PathBuf::as_path).display();
        let unsupported = |cause: String| FlattenError::Unsupported(format!("{name}: {cause}"));
        // Reading can block, so it comes before there is anything to clean up.
        let files = files.iter().map(|file| UserFile::read(file, options, manager));
        let files: Vec<UserFile> = files.collect::<Result<_, _>>()?;
        let mut minizinc = MiniZinc::new(files, assignments, manager)?;

        let listed = minizinc.run(&["--model-types-only".into()])?;
        let declared = Declared::new(types::parse(&listed.out).map_err(unsupported)?);
        let folder = minizinc.workshop.folder();
        let [domains, items, flat] =
            ["pleach-domains.mzn", "pleach-outputs.mzn", "flat.fzn"].map(|name| folder.join(name));
        std::fs::write(&domains, declared.domain_items())?;
        std::fs::write(&items, declared.items())?;
        // MiniZinc takes items in turn, and narrows domains as it goes. So those are asked for first.
        minizinc.arguments.insert(0, domains.into());
        let compiled = minizinc.run(&[
            items.into(),
            "--compile".into(),
            "-O0".into(),
            // A model may define half-reified predicates, which MiniZinc 2.6 can pick in the wrong direction.
            "--no-half-reifications".into(),
            "--no-output-ozn".into(),
            "--fzn".into(),
            flat.clone().into(),
        ])?;
        declared.check_floats(&compiled.err).map_err(unsupported)?;
        let flat = Input::new(format!("the FlatZinc of {name}"), std::fs::File::open(flat)?);
        let undecoded = minizinc.undecoded.take();
        drop(minizinc);

        let flat = flat.memory_limit(manager.limits().memory().available());
        let mut model = Self::read(flat, manager)?;
        model.named.doubt = None;
        model.outputs = declared.named(std::mem::take(&mut model.declared), &compiled.err);
        let is_undecoded = |name: &String| name.contains(char::REPLACEMENT_CHARACTER);
        if let Some(undecoded) = undecoded
            && model.outputs.iter().flat_map(Output::names).any(is_undecoded)
        {
            return Err(undecoded.into());
        }
        model.warnings =
            declared::messages(&compiled.err).map(|line| format!("MiniZinc: {line}")).collect();
        Ok(model)
    }
}
