//! Exact products of byte matrices, where nearly all the time goes.
//!
//! AVX2 multiplies bytes into 16-bit sums of two products, and widening those costs as much again.
//! So four such sums are added before each widening. The weights are scaled so that this cannot
//! overflow: among the eight that meet in one sum, those of each sign add up to at most 128.

pub const ROWS: usize = 2;
pub const COLUMNS: usize = 16;
/// The inputs that are multiplied between two widenings.
pub const DEPTH: usize = 16;

/// The weights of `DEPTH` inputs for `COLUMNS` outputs: four steps, each with four for an output.
pub type Block = [[[i8; 4]; COLUMNS]; 4];
/// `DEPTH` inputs of each of `ROWS` tokens.
pub type Inputs = [[[u8; 4]; 4]; ROWS];
pub type Tile = [[i32; COLUMNS]; ROWS];

pub trait Kernel: Copy {
    fn tile(self, inputs: &[Inputs], weights: &[Block]) -> Tile;
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn tile(self, inputs: &[Inputs], weights: &[Block]) -> Tile {
        let mut tile = Tile::default();
        for (inputs, block) in inputs.iter().zip(weights) {
            for (sums, inputs) in tile.iter_mut().zip(inputs) {
                let mut narrow = [[0_i16; 4]; COLUMNS];
                for (inputs, step) in inputs.iter().zip(block) {
                    for (narrow, weights) in narrow.iter_mut().zip(step) {
                        for i in 0..4 {
                            narrow[i] += i16::from(inputs[i]) * i16::from(weights[i]);
                        }
                    }
                }
                for (sum, narrow) in sums.iter_mut().zip(narrow) {
                    *sum += narrow.into_iter().map(i32::from).sum::<i32>();
                }
            }
        }
        tile
    }
}

#[cfg(target_arch = "x86_64")]
impl Kernel for pulp::x86::V3 {
    #[inline(always)]
    fn tile(self, inputs: &[Inputs], weights: &[Block]) -> Tile {
        use std::arch::x86_64::__m256i;

        let (avx, avx2) = (self.avx, self.avx2);
        let zeros = [[avx._mm256_setzero_si256(); 2]; ROWS];
        let ones = avx._mm256_set1_epi16(1);
        let mut wide = zeros;
        for (inputs, block) in inputs.iter().zip(weights) {
            let mut narrow = zeros;
            for step in 0..4 {
                let weights: [__m256i; 2] = pulp::cast(block[step]);
                for row in 0..ROWS {
                    let four = avx._mm256_set1_epi32(i32::from_le_bytes(inputs[row][step]));
                    for half in 0..2 {
                        let products = avx2._mm256_maddubs_epi16(four, weights[half]);
                        narrow[row][half] = avx2._mm256_add_epi16(narrow[row][half], products);
                    }
                }
            }
            for row in 0..ROWS {
                for half in 0..2 {
                    let sums = avx2._mm256_madd_epi16(narrow[row][half], ones);
                    wide[row][half] = avx2._mm256_add_epi32(wide[row][half], sums);
                }
            }
        }
        pulp::cast(wide)
    }
}
