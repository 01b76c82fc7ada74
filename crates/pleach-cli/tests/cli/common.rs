//! Running the binary.

use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use assert_cmd::Command;

pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

pub(crate) fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs `pleach` in `folder`, with the arguments split at spaces.
pub(crate) fn pleach(folder: &Path, arguments: &str, input: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pleach"));
    let output =
        command.current_dir(folder).args(arguments.split(' ')).write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().unwrap(), out, err }
}

/// Starts `pleach` in `folder`, with all three streams piped.
pub(crate) fn spawn(folder: &Path, arguments: &str) -> Child {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_pleach"));
    command.current_dir(folder).args(arguments.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A temporary folder to run commands in.
pub(crate) struct Folder(pub(crate) tempfile::TempDir);

impl Folder {
    pub(crate) fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write(name, content);
        folder
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), content).unwrap();
    }

    pub(crate) fn run(&self, arguments: &str) -> Ran {
        pleach(self.0.path(), arguments, "")
    }

    /// The command prints this, and no warning.
    #[track_caller]
    pub(crate) fn answers(&self, arguments: &str, answer: &str) {
        let Ran { code, out, err } = self.run(arguments);
        assert_eq!((code, out.trim(), &*err), (0, answer, ""), "{arguments}");
    }

    /// The command answers, with a warning that has this part.
    #[track_caller]
    pub(crate) fn warns(&self, arguments: &str, part: &str) -> String {
        let Ran { code, out, err } = self.run(arguments);
        assert!(code == 0 && err.matches(part).count() == 1, "{arguments}: {err}");
        out.trim().into()
    }

    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, part: &str) {
        let Ran { code, out, err } = self.run(arguments);
        let error = err.split_once("error: ").unwrap_or_default().1;
        assert!(code == 2 && out.is_empty() && error.contains(part), "{arguments}: {err}");
    }
}
