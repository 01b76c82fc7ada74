//! Text, line by line, however it was saved.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::unpack::{Bytes, unpacked};
use crate::{ReadError, ReadOptions, excerpt, foreign};

/// The longest line, in bytes, under any memory limit.
const LONGEST_LINE: usize = 256 << 20;

const BUFFER_BYTES: usize = 64 << 10;

/// How far into a text its format is looked for. Some CNF files start with long lists of names.
const PEEK_BYTES: u64 = 256 << 10;

/// Old Windows programs end a file with this character.
const CONTROL_Z: char = '\u{1a}';

/// A named source of text, read as a stream.
///
/// It may be packed with gzip or xz, in UTF-8 or in UTF-16 with a byte order mark, and its lines may
/// end with LF, CRLF or CR. A line that is not UTF-8 is read as Windows-1252, and the first such
/// line gets a warning.
pub struct Input<'a> {
    name: String,
    /// The bytes as given, until the first read finds out what they are.
    raw: Option<Bytes<'a>>,
    text: BufReader<Bytes<'a>>,
    line: String,
    number: u64,
    after_carriage_return: bool,
    /// Whether the input ended within the present line.
    is_open_ended: bool,
    memory_limit: usize,
    options: ReadOptions,
    listener: Option<Box<dyn FnMut(ReadError) + Send + 'a>>,
    /// Those that no listener took.
    warnings: Vec<ReadError>,
    has_met_windows_1252: bool,
}

impl std::fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Input({}:{})", self.name, self.number)
    }
}

impl<'a> Input<'a> {
    /// Reads from `reader`. Messages call it `name`.
    pub fn new(name: impl Into<String>, reader: impl Read + Send + 'a) -> Self {
        Self {
            name: name.into(),
            raw: Some(Box::new(reader)),
            text: BufReader::with_capacity(0, Box::new(io::empty())),
            line: String::new(),
            number: 0,
            after_carriage_return: false,
            is_open_ended: false,
            memory_limit: usize::MAX,
            options: ReadOptions::default(),
            listener: None,
            warnings: Vec::new(),
            has_met_windows_1252: false,
        }
    }

    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let name = path.as_ref().display().to_string();
        match File::open(path) {
            Ok(file) => Ok(Self::new(name, file)),
            Err(error) => {
                Err(ReadError { name, line: None, cause: error.to_string(), is_limit: false })
            }
        }
    }

    /// Opens a file, or standard input for `-`.
    #[doc(hidden)]
    pub fn open_or_stdin(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        if path.as_ref() == "-" {
            Ok(Self::new("standard input", io::stdin()))
        } else {
            Self::open(path)
        }
    }

    /// What messages call it.
    #[doc(hidden)]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Stops a reader whose result would take more than about `bytes`.
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// Settles what the file leaves in doubt.
    #[must_use]
    pub fn options(mut self, options: ReadOptions) -> Self {
        self.options = options;
        self
    }

    /// Gives each warning to `listener` as it arises, and not to the `warnings` of the result. This
    /// is how to hear those of a reader whose result has none, such as that of Sudoku puzzles.
    #[must_use]
    pub fn on_warning(mut self, listener: impl FnMut(ReadError) + Send + 'a) -> Self {
        self.listener = Some(Box::new(listener));
        self
    }

    fn start(&mut self) -> io::Result<()> {
        if let Some(raw) = self.raw.take() {
            let plain = unpacked(raw, self.memory_limit)?;
            let text =
                DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(plain);
            self.text = BufReader::with_capacity(BUFFER_BYTES, Box::new(text));
        }
        Ok(())
    }

    /// The error for an input in a format that Pleach does not read.
    pub(crate) fn foreign(&self, format: &str) -> ReadError {
        let cause = foreign::refusal(format);
        ReadError { name: self.name.clone(), line: None, cause, is_limit: false }
    }

    fn unreadable(&self, error: &io::Error) -> ReadError {
        ReadError {
            name: self.name.clone(),
            line: None,
            cause: format!("cannot be read: {error}"),
            is_limit: error.kind() == io::ErrorKind::FileTooLarge,
        }
    }

    /// The start of the text, which stays to be read.
    pub(crate) fn peek(&mut self) -> Result<Vec<u8>, ReadError> {
        let mut start = Vec::new();
        let read =
            self.start().and_then(|()| self.text.by_ref().take(PEEK_BYTES).read_to_end(&mut start));
        read.map_err(|error| self.unreadable(&error))?;
        let rest =
            std::mem::replace(&mut self.text, BufReader::with_capacity(0, Box::new(io::empty())));
        self.text = BufReader::with_capacity(
            BUFFER_BYTES,
            Box::new(Cursor::new(start.clone()).chain(rest)),
        );
        Ok(start)
    }

    fn read_line(&mut self, line: &mut Vec<u8>, longest: usize) -> io::Result<bool> {
        self.start()?;
        while line.len() <= longest {
            let chunk = self.text.fill_buf()?;
            if chunk.is_empty() {
                break;
            }
            if std::mem::take(&mut self.after_carriage_return) && chunk[0] == b'\n' {
                self.text.consume(1);
                continue;
            }
            let end = chunk.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            line.extend_from_slice(&chunk[..end.unwrap_or(chunk.len())]);
            self.after_carriage_return = end.is_some_and(|end| chunk[end] == b'\r');
            let used = end.map_or(chunk.len(), |end| end + 1);
            self.text.consume(used);
            if end.is_some() {
                return Ok(true);
            }
        }
        self.is_open_ended = true;
        Ok(!line.is_empty())
    }
}

/// An [`Input`] being read. Only Pleach's own parsers see this side of it.
#[derive(Debug)]
pub struct Lines<'a>(Input<'a>);

impl<'a> Lines<'a> {
    /// Stands before the first line.
    pub fn new(input: Input<'a>) -> Self {
        Self(input)
    }

    /// Moves to the next line. Returns false at the end.
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        let mut bytes = std::mem::take(&mut self.0.line).into_bytes();
        bytes.clear();
        let longest = LONGEST_LINE.min(self.0.memory_limit / 8);
        let found = self.0.read_line(&mut bytes, longest);
        let found = found.map_err(|error| self.0.unreadable(&error))?;
        self.0.number += u64::from(found);
        if bytes.len() > longest {
            return Err(
                self.too_large(format!("the limit of {longest} bytes in a line was reached"))
            );
        }
        match String::from_utf8(bytes) {
            Ok(line) => self.0.line = line,
            Err(error) => self.read_as_windows_1252(error.as_bytes()),
        }
        Ok(found)
    }

    fn read_as_windows_1252(&mut self, bytes: &[u8]) {
        self.0.line = encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
        if !self.0.has_met_windows_1252 {
            self.0.has_met_windows_1252 = true;
            let cause = format!(
                "this line is not UTF-8, so it and any like it are read as Windows-1252: {}",
                excerpt(self.line())
            );
            self.warn(Some(self.0.number), cause);
        }
    }

    /// Whether the input ends right after the present line's text.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.0.is_open_ended && !self.0.line.ends_with(char::is_whitespace)
    }

    pub(crate) fn options(&self) -> &ReadOptions {
        &self.0.options
    }

    /// Says what is odd on a given line, or in the input as a whole.
    pub(crate) fn warn(&mut self, line: Option<u64>, cause: impl Into<String>) {
        let warning = self.fault_at(line, cause);
        match &mut self.0.listener {
            Some(listener) => listener(warning),
            None => self.0.warnings.push(warning),
        }
    }

    /// The warnings so far, unless they went to a listener.
    pub fn take_warnings(&mut self) -> Vec<ReadError> {
        std::mem::take(&mut self.0.warnings)
    }

    /// The fault or the limit behind an error of [`bytes`](Self::bytes).
    pub(crate) fn unreadable(&self, error: &io::Error) -> ReadError {
        self.0.unreadable(error)
    }

    /// What follows the present line, as bytes.
    pub(crate) fn bytes(&mut self) -> Result<&mut (impl BufRead + use<'a>), ReadError> {
        let input = &mut self.0;
        let skipped = input.start().and_then(|()| {
            if std::mem::take(&mut input.after_carriage_return)
                && input.text.fill_buf()?.first() == Some(&b'\n')
            {
                input.text.consume(1);
            }
            Ok(())
        });
        skipped.map_err(|error| input.unreadable(&error))?;
        Ok(&mut input.text)
    }

    /// The present line, without the white space around it.
    pub fn line(&self) -> &str {
        self.0.line.trim_matches(|c: char| c.is_whitespace() || c == CONTROL_Z || c == '\u{feff}')
    }

    /// The present line as it was written.
    pub fn raw_line(&self) -> &str {
        self.0.line.trim_start_matches('\u{feff}')
    }

    /// The number of the present line, from 1.
    pub fn number(&self) -> u64 {
        self.0.number
    }

    /// A fault on a given line, or in the input as a whole.
    pub fn fault_at(&self, line: Option<u64>, cause: impl Into<String>) -> ReadError {
        ReadError { name: self.0.name.clone(), line, cause: cause.into(), is_limit: false }
    }

    /// A fault on the present line.
    pub fn fault(&self, cause: impl Into<String>) -> ReadError {
        self.fault_at(Some(self.0.number).filter(|&number| number > 0), cause)
    }

    /// A limit that the present line passes.
    pub fn too_large(&self, cause: String) -> ReadError {
        ReadError { is_limit: true, ..self.fault(cause) }
    }

    /// Fails if a result of `bytes` is past the memory limit.
    pub fn check_size(&self, bytes: usize) -> Result<(), ReadError> {
        if bytes <= self.0.memory_limit {
            return Ok(());
        }
        Err(self.too_large("the memory limit was reached while reading".into()))
    }
}
