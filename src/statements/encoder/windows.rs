//! How a text longer than the model's window is covered.

use std::ops::Range;

/// About the longest statement that the model was trained on, in word pieces.
pub const WINDOW: usize = 80;
/// A phrase of up to this many pieces is whole in at least one window.
const OVERLAP: usize = 24;

/// Evenly spaced windows over so many pieces, in order. An empty text has one, too.
pub fn windows(pieces: usize) -> Vec<Range<usize>> {
    let last_start = pieces.saturating_sub(WINDOW);
    let steps = last_start.div_ceil(WINDOW - OVERLAP);
    let starts = (0..=steps).map(|step| step * last_start / steps.max(1));
    starts.map(|start| start..pieces.min(start + WINDOW)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_cover_the_text_and_overlap() {
        for pieces in 0..1000 {
            let windows = windows(pieces);
            assert_eq!((windows[0].start, windows[windows.len() - 1].end), (0, pieces));
            assert!(windows.iter().all(|window| window.len() == pieces.min(WINDOW)));
            assert!(windows.windows(2).all(|pair| pair[0].end >= pair[1].start + OVERLAP));
        }
    }
}
