//! A sliding-puzzle board, and after any `|` its moves. A board must read back as it prints.
#![no_main]

use pleach::sliding::{Instance, read_moves};
use pleach_fuzz::input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == b'|').map(input);
    let Some(Ok(instance)) = parts.next().map(Instance::read) else { return };
    assert_eq!(
        Instance::read(input(instance.to_string().as_bytes())).ok().as_ref(),
        Some(&instance)
    );
    if let Some(Ok(moves)) = parts.next().map(read_moves) {
        let _ = instance.score(&moves);
    }
});
