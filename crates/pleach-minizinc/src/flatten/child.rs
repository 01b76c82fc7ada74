//! Running `minizinc` within a manager's limits, so that nothing of it is left afterwards.
//!
//! The program is often a script that starts the real one. So on Unix it runs in a process group of
//! its own, which is measured and killed as a whole.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use pleach_core::Manager;
use tempfile::TempDir;

use super::FlattenError;

/// How often the program and the budget are looked at. It is short, as every run waits out its last tick.
const TICK: Duration = Duration::from_millis(2);

/// Between two measurements of memory lie at least so many times the time that one takes, so that reading `/proc`
/// takes about 5% of a core.
const MEASURING_PAUSE: u32 = 20;

/// How a run ended, and what it wrote on its two streams.
pub(super) struct Ended {
    pub(super) status: ExitStatus,
    pub(super) out: String,
    pub(super) err: String,
}

/// A temporary folder, and the processes that work in it. Dropping it ends both.
pub(super) struct Workshop {
    folder: TempDir,
    /// The leader of the process group, where the system has a shell to be that.
    guard: Option<Child>,
}

/// Starts a shell that leads a new process group, and waits for a line or the end of its input. Then
/// it removes `folder` and kills the group. Its input also ends if this process is killed.
#[cfg(unix)]
fn start_guard(folder: &Path) -> Option<Child> {
    use std::os::unix::process::CommandExt;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", r#"read -r line; rm -rf -- "$1"; kill -s KILL 0"#, "pleach-guard"]);
    shell.arg(folder).process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

#[cfg(not(unix))]
fn start_guard(_folder: &Path) -> Option<Child> {
    None
}

/// The resident bytes of the process with this folder in `/proc`, if it is `child` or in `group`.
fn resident_bytes(process: &Path, child: u32, group: Option<u32>) -> Option<usize> {
    let id: u32 = process.file_name()?.to_str()?.parse().ok()?;
    let stat = std::fs::read(process.join("stat")).ok()?;
    // After the program's name in brackets come its state, its parent and its group.
    let its_group = String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.split(' ').nth(2)?.parse();
    if id != child && Some(its_group.ok()?) != group {
        return None;
    }
    let status = std::fs::read_to_string(process.join("status")).ok()?;
    let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    size.trim().strip_suffix(" kB")?.parse::<usize>().ok()?.checked_mul(1024)
}

impl Workshop {
    pub(super) fn new() -> io::Result<Self> {
        let folder = tempfile::tempdir()?;
        let guard = start_guard(folder.path());
        Ok(Self { folder, guard })
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The memory that a run holds, or 0 on a system without `/proc`.
    ///
    /// A limit on the address space would be simpler, but the WebAssembly build of MiniZinc
    /// reserves gigabytes that it never touches.
    fn bytes_of(&self, child: &Child) -> usize {
        let group = self.guard.as_ref().map(Child::id);
        let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        processes.filter_map(|process| resident_bytes(&process.path(), child.id(), group)).sum()
    }

    fn wait(&self, child: &mut Child, manager: &Manager) -> Result<ExitStatus, FlattenError> {
        let mut charge = manager.limits().memory().charge();
        let mut next_measuring = Instant::now();
        loop {
            manager.limits().check()?;
            if let Some(status) = child.try_wait()? {
                return Ok(status);
            }
            let now = Instant::now();
            if now >= next_measuring {
                charge.set(self.bytes_of(child))?;
                next_measuring = now + (MEASURING_PAUSE * now.elapsed()).min(50 * TICK);
            }
            std::thread::sleep(TICK);
        }
    }

    /// Runs `minizinc`. The arguments pass through no shell.
    pub(super) fn run(&self, args: &[OsString], manager: &Manager) -> Result<Ended, FlattenError> {
        let (out, err) = (self.folder().join("out"), self.folder().join("err"));
        let mut command = Command::new("minizinc");
        command.args(args).stdin(Stdio::null());
        command.stdout(File::create(&out)?).stderr(File::create(&err)?);
        #[cfg(unix)]
        if let Some(guard) = &self.guard {
            std::os::unix::process::CommandExt::process_group(&mut command, guard.id() as i32);
        }
        let mut child = command.spawn().map_err(|error| {
            if error.kind() == ErrorKind::NotFound { FlattenError::Missing } else { error.into() }
        })?;
        let waited = self.wait(&mut child, manager);
        if waited.is_err() {
            child.kill()?;
            child.wait()?;
        }
        let status = waited?;
        let text = |path: &Path| -> Result<String, FlattenError> {
            let size = usize::try_from(path.metadata()?.len()).unwrap_or(usize::MAX);
            let _fits = manager.limits().memory().reserve(size)?;
            Ok(String::from_utf8_lossy(&std::fs::read(path)?).into_owned())
        };
        Ok(Ended { status, out: text(&out)?, err: text(&err)? })
    }
}

impl Drop for Workshop {
    fn drop(&mut self) {
        let Some(guard) = &mut self.guard else { return };
        // Closing its input is not enough while a fork of this process has that open too.
        if let Some(input) = &mut guard.stdin {
            let _already_gone = input.write_all(b"\n");
        }
        let _nothing_more_to_do = guard.wait();
    }
}
