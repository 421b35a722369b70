//! The table of the direct recurrence, which is too large to write whole each time.
//!
//! It is saved as a chain of pieces. The last is rewritten until it is long enough to leave be.
//! A piece spells each take in base 32, lowest digit first, with 32 added to all but its last
//! digit, and each digit as the character that many after `(`, skipping the backslash.

use super::folder::Folder;
use super::name::Part;
use super::record::Work;
use crate::error::Result;

const LONG_ENOUGH: usize = 1 << 18;
const ZERO: u8 = b'(';
const BASE: u8 = 32;

/// The takes of every piece in the chain, and how many of them lie in pieces to leave be.
pub(super) fn load(folder: &Folder) -> Result<(Vec<u32>, usize)> {
    let mut takes = Vec::new();
    loop {
        let settled = takes.len();
        if let Some(Work::LeastTakes { packed, .. }) =
            folder.load(Part::LeastTakes(settled as u64))?
        {
            takes.extend(unpack(&packed).flatten());
        }
        if takes.len() - settled < LONG_ENOUGH {
            return Ok((takes, settled));
        }
    }
}

/// Saves the takes past the `settled` ones, and returns how many are settled now.
pub(super) fn save(folder: &Folder, takes: &[u32], settled: usize) -> Result<usize> {
    let (after, piece) = (settled as u64, &takes[settled..]);
    folder.save(Part::LeastTakes(after), Work::LeastTakes { after, packed: pack(piece) })?;
    Ok(if piece.len() < LONG_ENOUGH { settled } else { takes.len() })
}

/// Whether each is a take that its heap allows, with no more than `heaps` in all.
pub(super) fn are_consistent(packed: &str, after: u64, heaps: u64) -> bool {
    after <= heaps
        && unpack(packed).zip(after + 1..).all(|(take, heap)| {
            heap <= heaps && take.is_some_and(|take| (1..=heap).contains(&take.into()))
        })
}

pub(super) fn pack(takes: &[u32]) -> String {
    let mut packed = Vec::with_capacity(takes.len() + takes.len() / 8);
    for mut take in takes.iter().copied() {
        while take >= BASE.into() {
            let byte = ZERO + BASE + (take % u32::from(BASE)) as u8;
            packed.push(byte + u8::from(byte >= b'\\'));
            take /= u32::from(BASE);
        }
        packed.push(ZERO + take as u8);
    }
    String::from_utf8(packed).expect("the digits are ASCII")
}

/// `None` for what is not a take.
pub(super) fn unpack(packed: &str) -> impl Iterator<Item = Option<u32>> {
    packed.as_bytes().split_inclusive(|&byte| byte < ZERO + BASE).map(|bytes| {
        bytes.iter().rev().try_fold(0u32, |take, &byte| {
            let digit = (byte - u8::from(byte > b'\\')).checked_sub(ZERO)? % BASE;
            take.checked_mul(BASE.into())?.checked_add(digit.into())
        })
    })
}
