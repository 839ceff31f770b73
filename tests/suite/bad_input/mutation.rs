//! Seeded damage to a file.

use std::io::{Cursor, Read};
use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::support::zipped;

const NUMBERS: &str = "0 1 2 -1 13 99 255 9999 65536 1000000 2147483647 4294967295 4294967296 \
    9223372036854775807 -9223372036854775808 18446744073709551615 1e308 1e-320 -0.0 NaN inf";
const PIECES: &str = "\n|\n\n|\r|\t| |            |,|;|\"|'|:|.|-|+|/|\\|(|)|[|]|{|}|<|>|&|#|@|*|\0|\u{c}|\
    é|İ|ß|’|\u{a0}|\u{301}|\u{200e}|\u{feff}|٣|²|女|😀|null|None|[]|\"\"";
const WORDS: [u32; 7] = [0, 1, 0xffff, 0x7f80_0000, 0x7fff_ffff, 0x8000_0000, u32::MAX];

/// In an archive, it is mostly a member that is damaged: else the checksum would stop nearly all.
pub fn damaged(file: &[u8], random: &mut ChaCha8Rng) -> Vec<u8> {
    if let Some(mut members) = members(file).filter(|_| random.random_bool(0.8)) {
        let chosen = random.random_range(..members.len());
        members[chosen].1 = damaged(&members[chosen].1, random);
        let members = members.iter().map(|(name, content)| (name.as_str(), content.as_slice()));
        return zipped(&members.collect::<Vec<_>>());
    }
    let mut bytes = file.to_vec();
    for _ in 0..*[1, 1, 2, 4].choose(random).unwrap() {
        let (range, replacement) = edit(&bytes, random);
        bytes.splice(range, replacement);
    }
    bytes
}

pub fn members(file: &[u8]) -> Option<Vec<(String, Vec<u8>)>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).ok()?;
    let names: Vec<String> = archive.file_names().flatten().map(String::from).collect();
    let read = |name: String| {
        let mut content = Vec::new();
        archive.by_name(&name).ok()?.read_to_end(&mut content).ok()?;
        Some((name, content))
    };
    names.into_iter().map(read).collect()
}

fn edit(bytes: &[u8], random: &mut ChaCha8Rng) -> (Range<usize>, Vec<u8>) {
    // Sizes and counts stand at the start of most formats.
    let reach = if random.random_bool(0.15) { bytes.len().min(100) } else { bytes.len() };
    let at = random.random_range(..=reach);
    let next = |length: usize| at..bytes.len().min(at + length);
    let run = |is_in: fn(&u8) -> bool| {
        let start = at + bytes[at..].iter().take_while(|byte| !is_in(byte)).count();
        let before = bytes[..start].iter().rev().take_while(|byte| is_in(byte)).count();
        start - before..start + bytes[start..].iter().take_while(|byte| is_in(byte)).count()
    };
    let mut one_of = |list: &str, separator: char| {
        Vec::from(*list.split(separator).collect::<Vec<&str>>().choose(random).unwrap())
    };
    let (number, piece) = (one_of(NUMBERS, ' '), one_of(PIECES, '|'));
    let (some, line) = (next(random.random_range(1..40)), run(|&byte| byte != b'\n'));
    match random.random_range(0..14) {
        0 => (next(1), vec![random.random()]),
        1 => (next(4), WORDS.choose(random).unwrap().to_le_bytes().into()),
        2 => (some, Vec::new()),
        3 => (at..bytes.len(), Vec::new()),
        4 | 5 => (run(u8::is_ascii_digit), number),
        6 | 7 => (next(0), piece),
        8 => (run(u8::is_ascii_alphanumeric), piece),
        9 => (run(u8::is_ascii_alphanumeric), Vec::new()),
        10 => (line, Vec::new()),
        11 => (line.start..line.start, [&bytes[line], b"\n"].concat()),
        12 => (next(0), bytes[random.random_range(..=at)..at].into()),
        _ => (next(0), bytes[some].repeat(*[2, 300].choose(random).unwrap())),
    }
}
