//! Finds room for labels among dots, so that none overlaps another.

use eframe::egui::{Align2, Pos2, Rect, Vec2, vec2};

const CELL: f32 = 3.0;
const CLEARANCE: f32 = 4.5;

/// Which parts of a plot are taken.
pub struct Room {
    frame: Rect,
    columns: usize,
    taken: Vec<bool>,
}

impl Room {
    pub fn new(frame: Rect) -> Self {
        let [columns, rows] =
            [frame.width(), frame.height()].map(|side| (side / CELL) as usize + 1);
        Self { frame, columns, taken: vec![false; columns * rows] }
    }

    fn cells(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let rect = rect.intersect(self.frame).translate(-self.frame.min.to_vec2()) / CELL;
        let (columns, across) = (self.columns, rect.left() as usize..=rect.right() as usize);
        (rect.top() as usize..=rect.bottom() as usize)
            .flat_map(move |row| across.clone().map(move |column| row * columns + column))
    }

    pub fn take(&mut self, rect: Rect) {
        self.cells(rect).for_each(|cell| self.taken[cell] = true);
    }

    /// Takes a free place of `size` next to `dot`, if there is one.
    pub fn place(&mut self, dot: Pos2, radius: f32, size: Vec2) -> Option<Rect> {
        let sides = [
            (Align2::LEFT_CENTER, vec2(1.0, 0.0)),
            (Align2::RIGHT_CENTER, vec2(-1.0, 0.0)),
            (Align2::CENTER_BOTTOM, vec2(0.0, -1.0)),
            (Align2::CENTER_TOP, vec2(0.0, 1.0)),
        ];
        let places = sides.map(|(anchor, direction)| {
            anchor.anchor_size(dot + direction * (radius + CLEARANCE), size)
        });
        let place = places.into_iter().find(|&place| {
            self.frame.contains_rect(place) && !self.cells(place).any(|cell| self.taken[cell])
        })?;
        self.take(place);
        Some(place)
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::pos2;

    use super::*;

    #[test]
    fn labels_in_a_crowd_stay_apart_and_inside_the_frame() {
        let frame = Rect::from_min_size(pos2(10.0, 20.0), vec2(300.0, 200.0));
        let mut room = Room::new(frame);
        let dots =
            (0..400).map(|i| pos2(10.0 + (i * 37 % 300) as f32, 20.0 + (i * 53 % 200) as f32));
        let placed: Vec<Rect> =
            dots.filter_map(|dot| room.place(dot, 2.5, vec2(41.0, 14.0))).collect();
        assert!(placed.len() > 30);
        for (index, label) in placed.iter().enumerate() {
            assert!(
                frame.contains_rect(*label)
                    && placed[..index].iter().all(|other| !other.intersects(*label))
            );
        }
    }
}
