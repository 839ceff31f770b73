//! Separators and line ends, found quickly.

use wide::u8x16;

/// The places of a few kinds of byte, found 64 bytes at a time. Cells and lines are too short to search one by one.
#[derive(Clone, Copy)]
pub struct Marks<'a, const KINDS: usize> {
    pub bytes: &'a [u8],
    kinds: [u8; KINDS],
    /// Where the next 64 bytes start, and a bit for each mark left in the last.
    ahead: usize,
    found: u64,
}

impl<'a, const KINDS: usize> Marks<'a, KINDS> {
    pub fn of(bytes: &'a [u8], kinds: [u8; KINDS]) -> Self {
        Self { bytes, kinds, ahead: 0, found: 0 }
    }

    #[inline(always)]
    fn find_in(&self, block: &[u8; 64]) -> u64 {
        block.as_chunks::<16>().0.iter().rfold(0, |found, &sixteen| {
            let same = |kind: u8| u8x16::from_array(sixteen).simd_eq(u8x16::splat(kind));
            let any = self.kinds.into_iter().fold(u8x16::splat(0), |any, kind| any | same(kind));
            found << 16 | u64::from(any.to_bitmask())
        })
    }
}

impl<const KINDS: usize> Iterator for Marks<'_, KINDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.found == 0 {
            let rest = self.bytes.get(self.ahead..)?;
            self.found = match rest.first_chunk() {
                Some(block) => self.find_in(block),
                None => self.find_in(&std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0))),
            };
            self.ahead += 64;
        }
        let place = self.ahead - 64 + self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        Some(place)
    }
}
