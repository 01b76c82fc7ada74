//! Text, line by line, however it was saved.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::ReadError;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// The longest line, in bytes, under any memory limit.
const LONGEST_LINE: usize = 256 << 20;

/// Past so many bytes, gzip may not give more than so many for each. Real files give under 100.
const GZIP_LIMIT: (u64, u64) = (64 << 20, 500);

const BUFFER_BYTES: usize = 64 << 10;

/// How far into a text its format is looked for. Some CNF files start with long lists of names.
const PEEK_BYTES: u64 = 256 << 10;

/// Old Windows programs end a file with this character.
const CONTROL_Z: char = '\u{1a}';

type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// Unpacks gzip, within [`GZIP_LIMIT`].
struct Unpacking<R> {
    /// The `Take` counts down what was read.
    decoder: MultiGzDecoder<io::Take<R>>,
    unpacked: u64,
}

impl<R: Read> Read for Unpacking<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let ((free, ratio), packed) = (GZIP_LIMIT, u64::MAX - self.decoder.get_ref().limit());
        if self.unpacked > free.max(packed.saturating_mul(ratio)) {
            let cause = format!(
                "it unpacks to over {ratio} times its size; if that is meant, unpack it first"
            );
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        self.decoder.read(bytes).inspect(|&read| self.unpacked += read as u64)
    }
}

/// A named source of text, read as a stream.
///
/// It may be gzipped, in UTF-8 or in UTF-16 with a byte order mark, and its lines may end with LF,
/// CRLF or CR. A line that is not UTF-8 is read as Windows-1252.
pub struct Input<'a> {
    name: String,
    /// The bytes as given, until the first read finds out what they are.
    raw: Option<Bytes<'a>>,
    text: BufReader<Bytes<'a>>,
    line: String,
    number: u64,
    after_carriage_return: bool,
    memory_limit: usize,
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
            memory_limit: usize::MAX,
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

    /// Stops a reader whose result would take more than about `bytes`.
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = bytes;
        self
    }

    fn decode(mut raw: Bytes<'a>) -> io::Result<Bytes<'a>> {
        let mut start = Vec::new();
        raw.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
        let is_gzip = start == GZIP_MAGIC;
        let whole = Cursor::new(start).chain(raw);
        let plain: Bytes<'a> = if is_gzip {
            Box::new(Unpacking { decoder: MultiGzDecoder::new(whole.take(u64::MAX)), unpacked: 0 })
        } else {
            Box::new(whole)
        };
        Ok(Box::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(plain),
        ))
    }

    fn start(&mut self) -> io::Result<()> {
        if let Some(raw) = self.raw.take() {
            self.text = BufReader::with_capacity(BUFFER_BYTES, Self::decode(raw)?);
        }
        Ok(())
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
        self.0.line = String::from_utf8(bytes).unwrap_or_else(|error| {
            encoding_rs::WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
        });
        Ok(found)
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
