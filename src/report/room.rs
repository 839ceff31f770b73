//! Finds room for labels among dots, so that none overlaps another.

/// Left, top, right and bottom.
pub type Area = [f32; 4];

/// Which parts of a plot are taken.
pub struct Room {
    frame: Area,
    /// The side of the squares that are taken or free.
    cell: f32,
    columns: usize,
    taken: Vec<bool>,
}

impl Room {
    pub fn new(frame: Area, cell: f32) -> Self {
        let [columns, rows] =
            [0, 1].map(|axis| ((frame[axis + 2] - frame[axis]) / cell) as usize + 1);
        Self { frame, cell, columns, taken: vec![false; columns * rows] }
    }

    fn cells(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let [left, top, right, bottom] = std::array::from_fn(|side| {
            let (low, high) = (self.frame[side % 2], self.frame[side % 2 + 2]);
            ((area[side].min(high) - low) / self.cell) as usize
        });
        let columns = self.columns;
        (top..=bottom).flat_map(move |row| (left..=right).map(move |column| row * columns + column))
    }

    /// Takes a square around a dot.
    pub fn take(&mut self, [x, y]: [f32; 2], side: f32) {
        self.fill([x - side / 2.0, y - side / 2.0, x + side / 2.0, y + side / 2.0]);
    }

    fn fill(&mut self, area: Area) {
        self.cells(area).for_each(|cell| self.taken[cell] = true);
    }

    /// Takes a free place of this size next to a dot, if there is one.
    pub fn place(&mut self, dot: [f32; 2], radius: f32, size: [f32; 2]) -> Option<Area> {
        self.find(dot, radius, size).inspect(|&place| self.fill(place))
    }

    /// The same, without taking it.
    pub fn find(&self, [x, y]: [f32; 2], radius: f32, [width, height]: [f32; 2]) -> Option<Area> {
        let gap = radius + 1.5 * self.cell;
        let corners = [
            [x + gap, y - height / 2.0],
            [x - gap - width, y - height / 2.0],
            [x - width / 2.0, y - gap - height],
            [x - width / 2.0, y + gap],
        ];
        let is_free = |place: &Area| {
            (0..2).all(|axis| {
                place[axis] >= self.frame[axis] && place[axis + 2] <= self.frame[axis + 2]
            }) && !self.cells(*place).any(|cell| self.taken[cell])
        };
        corners.into_iter().map(|[x, y]| [x, y, x + width, y + height]).find(is_free)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_in_a_crowd_stay_apart_and_inside_the_frame() {
        let mut room = Room::new([10.0, 20.0, 310.0, 220.0], 3.0);
        let dots = (0..400).map(|i| [10.0 + (i * 37 % 300) as f32, 20.0 + (i * 53 % 200) as f32]);
        let placed: Vec<Area> = dots.filter_map(|dot| room.place(dot, 2.5, [41.0, 14.0])).collect();
        assert!(placed.len() > 30);
        for (index, &[left, top, right, bottom]) in placed.iter().enumerate() {
            let is_apart = |other: &Area| {
                other[0] > right || other[2] < left || other[1] > bottom || other[3] < top
            };
            assert!(left >= 10.0 && top >= 20.0 && right <= 310.0 && bottom <= 220.0);
            assert!(placed[..index].iter().all(is_apart));
        }
    }
}
