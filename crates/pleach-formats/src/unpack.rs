//! From the bytes of a file, which may be packed, to what they hold.

use std::io::{self, BufReader, Cursor, Read};

use flate2::read::MultiGzDecoder;
use lzma_rust2::XzReader;

use crate::foreign;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const XZ_MAGIC: &[u8] = b"\xfd7zXZ\0";

/// No format has a longer mark at its start.
const MAGIC_BYTES: u64 = 8;

/// So many bytes may be unpacked from a file of any size: a small one may pack very well, and does no harm.
const FREE_BYTES: u64 = 64 << 20;

/// Past those, a packed byte may not give more than so many. Real files give under 100.
const RATIO: u64 = 500;

pub(crate) type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// Each `Take` counts down the packed bytes that were read.
enum Decoder<'a> {
    Gzip(Box<MultiGzDecoder<io::Take<Bytes<'a>>>>),
    Xz(Box<XzReader<io::Take<BufReader<Bytes<'a>>>>>),
}

/// Unpacks within [`RATIO`]. A limit is an error of the kind `FileTooLarge`.
struct Unpacking<'a> {
    decoder: Decoder<'a>,
    unpacked: u64,
}

impl Read for Unpacking<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let limit = |cause: String| io::Error::new(io::ErrorKind::FileTooLarge, cause);
        let (left, decoder): (u64, &mut dyn Read) = match &mut self.decoder {
            Decoder::Gzip(decoder) => (decoder.get_ref().limit(), decoder),
            Decoder::Xz(decoder) => (decoder.inner().limit(), decoder),
        };
        let packed = u64::MAX - left;
        if self.unpacked > FREE_BYTES.max(packed.saturating_mul(RATIO)) {
            let advice = "if that is meant, unpack it first";
            return Err(limit(format!("it unpacks to over {RATIO} times its size; {advice}")));
        }
        let read = decoder.read(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::OutOfMemory => {
                limit("its xz dictionary is past the memory limit".into())
            }
            _ => error,
        })?;
        self.unpacked += read as u64;
        Ok(read)
    }
}

/// The first bytes of a stream, and the whole stream again.
fn magic(mut bytes: Bytes<'_>) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    let mut start = Vec::new();
    bytes.by_ref().take(MAGIC_BYTES).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

/// The first of the bytes that `raw` holds under any gzip or xz, and all of them. A binary format that no reader
/// takes is refused.
pub(crate) fn unpacked(raw: Bytes<'_>, memory_limit: usize) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    let (start, whole) = magic(raw)?;
    let plain: Bytes<'_> = if start.starts_with(GZIP_MAGIC) {
        let decoder = MultiGzDecoder::new(whole.take(u64::MAX));
        Box::new(Unpacking { decoder: Decoder::Gzip(decoder.into()), unpacked: 0 })
    } else if start.starts_with(XZ_MAGIC) {
        let kibibytes = u32::try_from(memory_limit >> 10).unwrap_or(u32::MAX);
        let decoder =
            XzReader::new_mem_limit(BufReader::new(whole).take(u64::MAX), true, kibibytes);
        Box::new(Unpacking { decoder: Decoder::Xz(decoder.into()), unpacked: 0 })
    } else {
        whole
    };
    let (start, plain) = magic(plain)?;
    if start.starts_with(GZIP_MAGIC) || start.starts_with(XZ_MAGIC) {
        return Err(io::Error::other("it is packed twice: unpack it first"));
    }
    match foreign::of_magic(&start) {
        Some(format) => Err(io::Error::other(foreign::refusal(format))),
        None => Ok((start, plain)),
    }
}
