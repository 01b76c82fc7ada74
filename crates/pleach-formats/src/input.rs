//! Text, line by line, however it was saved.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use pleach_base::{Budget, Error, Message, message};
use pleach_names::charset_advice;
use quick_xml::events::Event;

use crate::error::mismatch;
use crate::unpack::{Bytes, unpacked};
use crate::{ReadError, ReadOptions, Result, excerpt, foreign};

/// The longest line, in bytes, under any memory limit. It has room for a whole document on one line, and still stops
/// a stream that has no line break.
const LONGEST_LINE: usize = 256 << 20;

/// Enough that a read seldom reaches the system or a decoder, and too little to charge for.
const BUFFER_BYTES: usize = 64 << 10;

/// How far into a text its format is looked for. Some CNF files start with long lists of names.
const PEEK_BYTES: u64 = 256 << 10;

/// The budget is checked once in so many lines or items, as reading the clock costs as much as a short line.
const CHECK_PERIOD: u32 = 256;

/// Old Windows programs end a file with this character.
const CONTROL_Z: char = '\u{1a}';

/// A named source of text, read as a stream.
///
/// It may be packed with gzip or xz, and its lines may end with LF, CRLF or CR. Its encoding is that of
/// its byte order mark, or else [`ReadOptions::charset`], or else that of its XML declaration, or else UTF-8.
pub struct Input<'a> {
    name: String,
    /// The bytes as given, until the first read finds out what they are.
    raw: Option<Bytes<'a>>,
    text: BufReader<Bytes<'a>>,
    /// The present line before it was decoded.
    line_bytes: Vec<u8>,
    line: String,
    number: u64,
    after_carriage_return: bool,
    /// Whether the input ended within the present line.
    is_open_ended: bool,
    memory_limit: usize,
    budget: Budget,
    /// The calls that could have checked the budget.
    checks: Cell<u32>,
    options: ReadOptions,
    listener: Option<Box<dyn FnMut(ReadError) + Send + 'a>>,
    /// Those that no listener took.
    warnings: Vec<ReadError>,
    /// That of the bytes of `text`, once a byte order mark or an option has settled it.
    encoding: Option<&'static Encoding>,
    /// The first line that had bytes which are not of the encoding.
    first_undecoded: Option<u64>,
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
            line_bytes: Vec::new(),
            line: String::new(),
            number: 0,
            after_carriage_return: false,
            is_open_ended: false,
            memory_limit: usize::MAX,
            budget: Budget::new(),
            checks: Cell::new(0),
            options: ReadOptions::default(),
            listener: None,
            warnings: Vec::new(),
            encoding: None,
            first_undecoded: None,
        }
    }

    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let name = path.as_ref().display().to_string();
        let fault = |error: io::Error| ReadError::new(&name, None, error.to_string().into(), false);
        let file = File::open(path).map_err(fault)?;
        Ok(Self::new(name, file))
    }

    /// Opens a file, or standard input for `-`.
    #[doc(hidden)]
    pub fn open_or_stdin(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let is_stdin = path.as_ref() == "-";
        if is_stdin { Ok(Self::new("standard input", io::stdin())) } else { Self::open(path) }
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

    /// Stops a reader once a deadline has passed, or the budget is cancelled.
    #[must_use]
    pub fn within(mut self, budget: &Budget) -> Self {
        self.budget = budget.clone();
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
            let (start, plain) = unpacked(raw, self.memory_limit)?;
            let marked = Encoding::for_bom(&start).map(|(encoding, _)| encoding);
            let encoding = marked.or(self.options.charset.map(|charset| charset.0));
            // Lines are decoded one by one, as AIGER and DDDMP have binary parts between them. Only an encoding
            // such as UTF-16, whose line ends are not those of ASCII, is decoded as a stream.
            let of_stream = encoding.filter(|encoding| !encoding.is_ascii_compatible());
            self.encoding = of_stream.and(Some(UTF_8)).or(encoding);
            let text = DecodeReaderBytesBuilder::new()
                .encoding(of_stream)
                .utf8_passthru(true)
                .strip_bom(true)
                .build(plain);
            self.text = BufReader::with_capacity(BUFFER_BYTES, Box::new(text));
        }
        Ok(())
    }

    /// The error for an input in a format that Pleach does not read.
    pub(crate) fn foreign(&self, format: &str) -> ReadError {
        ReadError::new(&self.name, None, foreign::refusal(format).into(), false)
    }

    fn unreadable(&self, error: &io::Error) -> ReadError {
        let is_limit = error.kind() == io::ErrorKind::FileTooLarge;
        ReadError::new(&self.name, None, message!("cannot be read: {error}"), is_limit)
    }

    /// The start of the text, which stays to be read.
    pub(crate) fn peek(&mut self) -> Result<Vec<u8>> {
        let mut start = Vec::new();
        self.start().map_err(|error| self.unreadable(&error))?;
        let read = self.text.by_ref().take(PEEK_BYTES).read_to_end(&mut start);
        read.map_err(|error| self.unreadable(&error))?;
        let empty: BufReader<Bytes<'a>> = BufReader::with_capacity(0, Box::new(io::empty()));
        let whole = Cursor::new(start.clone()).chain(std::mem::replace(&mut self.text, empty));
        self.text = BufReader::with_capacity(BUFFER_BYTES, Box::new(whole));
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
        self.check_budget()?;
        let mut bytes = std::mem::take(&mut self.0.line_bytes);
        bytes.clear();
        let longest = LONGEST_LINE.min(self.0.memory_limit / 8);
        let found = self.0.read_line(&mut bytes, longest);
        let found = found.map_err(|error| self.0.unreadable(&error))?;
        self.0.number += u64::from(found);
        if bytes.len() > longest {
            return Err(self.limit_reached(longest, "bytes in a line"));
        }
        let (line, has_errors) = self.encoding().decode_without_bom_handling(&bytes);
        self.0.line.clear();
        self.0.line.push_str(&line);
        if has_errors {
            self.0.first_undecoded.get_or_insert(self.0.number);
        }
        self.0.line_bytes = bytes;
        Ok(found)
    }

    fn encoding(&self) -> &'static Encoding {
        self.0.encoding.unwrap_or(UTF_8)
    }

    /// The rest of the input, for a parser that takes it whole.
    pub(crate) fn whole_text(&mut self) -> Result<String> {
        let mut text = String::new();
        while self.advance()? {
            text += self.raw_line();
            text.push('\n');
            self.check_size(text.len())?;
        }
        text.pop();
        Ok(text)
    }

    /// Takes the encoding of an XML declaration at the start, unless a byte order mark or an option has settled it.
    pub(crate) fn heed_xml_declaration(&mut self) -> Result<()> {
        let start = self.0.peek()?;
        if let Ok(Event::Decl(declaration)) =
            quick_xml::Reader::from_reader(&start[..]).read_event()
            && let Some(Ok(label)) = declaration.encoding()
        {
            // What says UTF-16 and reads as ASCII is UTF-8, which is what `output_encoding` gives.
            let declared = Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding);
            self.0.encoding = self.0.encoding.or(declared);
        }
        Ok(())
    }

    /// Whether the present line has no line break, as the last of a file that was cut off.
    pub(crate) fn lacks_line_break(&self) -> bool {
        self.0.is_open_ended
    }

    /// Whether the input ends right after the present line's text.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.0.is_open_ended && !self.0.line.ends_with(char::is_whitespace)
    }

    /// What the user has settled.
    pub fn options(&self) -> &ReadOptions {
        &self.0.options
    }

    /// The most bytes that a reader's result may take.
    pub fn memory_limit(&self) -> usize {
        self.0.memory_limit
    }

    /// Says what is odd on a given line, or in the input as a whole.
    pub(crate) fn warn(&mut self, line: Option<u64>, cause: impl Into<Message>) {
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
    pub(crate) fn bytes(&mut self) -> Result<&mut (impl BufRead + use<'a>)> {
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

    /// A fault on a given line, or in the input as a whole. If it quotes what could not be decoded, it says so.
    pub fn fault_at(&self, line: Option<u64>, cause: impl Into<Message>) -> ReadError {
        self.fault_with(line, cause.into())
    }

    fn fault_with(&self, line: Option<u64>, mut cause: Message) -> ReadError {
        if self.is_undecoded(&cause.to_string()) {
            let encoding = self.encoding().name();
            cause = message!("{}: the file is not {encoding}, so {}", cause, charset_advice());
        }
        ReadError::new(&self.0.name, line, cause, false)
    }

    /// A fault on a given line.
    pub(crate) fn fault_on(&self, line: u64, cause: impl Into<Message>) -> ReadError {
        self.fault_with(Some(line), cause.into())
    }

    /// The number of the present line, once one has been read.
    pub(crate) fn place(&self) -> Option<u64> {
        Some(self.0.number).filter(|&number| number > 0)
    }

    /// A fault on the present line.
    pub fn fault(&self, cause: impl Into<Message>) -> ReadError {
        self.fault_at(self.place(), cause)
    }

    /// The fault that the present line is not what was `expected`.
    pub(crate) fn unexpected(&self, expected: &str) -> ReadError {
        self.fault(mismatch(expected, self.line()))
    }

    /// A limit that the present line passes.
    pub fn too_large(&self, cause: String) -> ReadError {
        ReadError::new(&self.0.name, self.place(), cause.into(), true)
    }

    pub(crate) fn limit_reached(&self, limit: usize, what: &str) -> ReadError {
        self.too_large(format!("the limit of {limit} {what} was reached"))
    }

    /// An engine's error, as a limit or else as a fault on `line`.
    pub(crate) fn engine_fault(&self, line: Option<u64>, error: Error) -> ReadError {
        let cause = error.to_string();
        if error.is_limit() {
            self.too_large(cause).caused_by(error)
        } else {
            self.fault_at(line, cause)
        }
    }

    /// The first line that had bytes which could not be decoded. They are read as U+FFFD.
    pub fn first_undecoded(&self) -> Option<u64> {
        self.0.first_undecoded
    }

    /// Fails if a name, which is on this line, had bytes that could not be decoded.
    pub fn check_name(&self, name: &str, line: Option<u64>) -> Result<(), ReadError> {
        if self.is_undecoded(name) {
            return Err(self.fault_at(line, format!("the name {} cannot be read", excerpt(name))));
        }
        Ok(())
    }

    fn is_undecoded(&self, text: &str) -> bool {
        self.0.first_undecoded.is_some() && text.contains(char::REPLACEMENT_CHARACTER)
    }

    /// An input that is read as a part of this one, and so has its options and limits.
    pub(crate) fn part<'b>(&self, input: Input<'b>) -> Input<'b> {
        input
            .options(self.options().clone())
            .memory_limit(self.memory_limit())
            .within(&self.0.budget)
    }

    fn check_budget(&self) -> Result<()> {
        self.0.checks.set((self.0.checks.get() + 1) % CHECK_PERIOD);
        match self.0.checks.get() {
            0 => self.0.budget.check().map_err(|stop| self.engine_fault(None, stop.into())),
            _ => Ok(()),
        }
    }

    /// Fails if a result of `bytes` is past the memory limit, or the budget is spent.
    pub fn check_size(&self, bytes: usize) -> Result<(), ReadError> {
        if bytes <= self.0.memory_limit {
            return self.check_budget();
        }
        Err(self.too_large("the memory limit was reached while reading".into()))
    }
}
