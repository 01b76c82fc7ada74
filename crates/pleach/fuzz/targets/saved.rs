//! `.pleach`, DDDMP and `.nnf`.
#![no_main]

use pleach::formats::{Archive, DnnfArchive};
use pleach_fuzz::{exercise, exercise_dnnf, input, manager};

static CHECKSUM: crc::Crc<u64> = crc::Crc::<u64>::new(&crc::CRC_64_XZ);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // With a right checksum, what a changed file holds reaches the rest of the program.
    let body = &bytes[..bytes.len().saturating_sub(8)];
    let summed = [body, &CHECKSUM.checksum(body).to_le_bytes()].concat();
    let loaded = Archive::load(input(&summed), &manager());
    if let Ok(archive) = loaded.or_else(|_| Archive::read_dddmp(input(bytes), &manager())) {
        exercise(&archive);
    }
    let loaded = DnnfArchive::load(input(&summed), &manager());
    if let Ok(archive) = loaded.or_else(|_| DnnfArchive::read_nnf(input(bytes), &manager())) {
        exercise_dnnf(&archive);
    }
});
