//! Arithmetic in forms that the compiler turns into vector instructions. The order of every sum is
//! fixed, so all processors give the same numbers. Slices are whole multiples of `LANES` long.

const LANES: usize = 16;

/// Adding this rounds a small number to a whole one, which then stands in the lowest bits.
pub const ROUNDER: f32 = 12_582_912.0;

#[inline(always)]
pub fn sum(values: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    let mut sums = [0.0; LANES];
    for values in values.as_chunks::<LANES>().0 {
        for i in 0..LANES {
            sums[i] += term(values[i]);
        }
    }
    sums.iter().sum()
}

/// The lowest and the highest value.
#[inline(always)]
pub fn range(values: &[f32]) -> (f32, f32) {
    // Floats' bits, with those of negative ones turned over, are in order as integers.
    let ordered = |bits: i32| bits ^ ((bits >> 31) & i32::MAX);
    let (mut lowest, mut highest) = (i32::MAX, i32::MIN);
    for value in values {
        let rank = ordered(value.to_bits().cast_signed());
        (lowest, highest) = (lowest.min(rank), highest.max(rank));
    }
    let value = |rank| f32::from_bits(ordered(rank).cast_unsigned());
    (value(lowest), value(highest))
}

/// Two to the power of `x`, to one part in ten thousand.
#[inline(always)]
pub fn exp2(x: f32) -> f32 {
    let x = x.clamp(-60.0, 60.0);
    let shifted = x + ROUNDER;
    let rest = x - (shifted - ROUNDER);
    let near_one =
        1.0 + rest * (0.693_121 + rest * (0.240_223_5 + rest * (0.055_922 + rest * 0.009_666)));
    f32::from_bits(near_one.to_bits().wrapping_add(shifted.to_bits() << 23))
}

/// The usual approximation of GELU by a hyperbolic tangent, written with [`exp2`].
#[inline(always)]
pub fn gelu(x: f32) -> f32 {
    x / (1.0 + exp2(x * (-2.302_208 - 0.102_943_2 * x * x)))
}
