//! The arithmetic of the inner loops. Vector instructions are chosen at run time.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, s};

/// `sum += a · b`
pub fn add_product(a: ArrayView2<f32>, b: ArrayView2<f32>, mut sum: ArrayViewMut2<f32>) {
    general_mat_mul(1.0, &a, &b, 1.0, &mut sum);
}

/// A copy with a gap after each row, for a factor of many products. Rows that lie a power of two
/// apart compete for the same few cache lines.
pub fn spaced(matrix: ArrayView2<f32>) -> Array2<f32> {
    let (rows, columns) = matrix.dim();
    let mut copy = Array2::zeros((rows, columns + 16)).slice_move(s![.., ..columns]);
    copy.assign(&matrix);
    copy
}

/// Compiles `work` for each set of vector instructions. It must be marked `#[inline(always)]`.
pub fn vectorised(work: impl FnOnce()) {
    pulp::Arch::new().dispatch(work);
}

/// Lambert's continued fraction to eleven terms. Unlike `f32::tanh`, it vectorises.
#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    let x = x.clamp(-9.0, 9.0);
    let s = x * x;
    let above = ((((s + 2_145.0) * s + 675_675.0) * s + 6.432_426e7) * s + 1.964_187_3e9) * s;
    let below =
        ((((66.0 * s + 45_045.0) * s + 7.567_56e6) * s + 4.135_131e8) * s + 6.547_291e9) * s;
    (x * (above + 1.374_931e10) / (below + 1.374_931e10)).clamp(-1.0, 1.0)
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}

#[cfg(test)]
mod tests {
    #[test]
    fn tanh_agrees_with_the_standard_library() {
        for x in (-1200..=1200).map(|step| step as f32 / 100.0).chain([f32::MAX, f32::MIN]) {
            assert!((super::tanh(x) - x.tanh()).abs() < 1e-6, "{x}");
        }
    }
}
