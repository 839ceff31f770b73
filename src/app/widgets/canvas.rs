//! A figure's marks on the screen: their look, their names, and which one is under the pointer.

use std::sync::Arc;

use eframe::egui::{
    self, Color32, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use egui_plot::{PlotPoint, PlotTransform};

use super::dots::Dots;
use super::report::Focus;
use crate::app::theme::{self, Palette};
use crate::report::Subject;
use crate::report::figure::{Mark, Point, Region, Shape, Tone};
use crate::report::room::Room;
use crate::report::wording::shortened;

const REACH: f32 = 8.0;
const MOST_LABELS: usize = 600;
/// Fewer dots are drawn as circles, which are a little sharper.
const CROWD: usize = 1_000;
/// No name needs less room.
const LEAST_LABEL: [f32; 2] = [12.0, 13.0];

pub struct Canvas {
    painter: Painter,
    transform: PlotTransform,
    palette: &'static Palette,
    radius: f32,
}

impl Canvas {
    pub fn new(ui: &Ui, transform: PlotTransform, marks: &[Mark]) -> Self {
        let dots = marks.iter().filter(|mark| mark.shape.dot().is_some()).count();
        let radius = (7.5 / (dots as f32).powf(0.18)).clamp(1.4, 3.6);
        Self {
            painter: ui.painter_at(*transform.frame()),
            transform,
            palette: Palette::of(ui),
            radius,
        }
    }

    fn radius_of(&self, shape: &Shape) -> f32 {
        if let Shape::Node { size, .. } = shape { 3.5 + 7.5 * size } else { self.radius }
    }

    fn at(&self, [x, y]: Point) -> Pos2 {
        self.transform.position_from_point(&PlotPoint::new(x, y))
    }

    fn rect(&self, a: Point, b: Point) -> Rect {
        Rect::from_two_pos(self.at(a), self.at(b))
    }

    /// What a click must hit, for a mark that is not a dot.
    fn area(&self, shape: &Shape) -> Option<Rect> {
        match *shape {
            Shape::Box { x, half_width, spread } => Some(self.rect(
                [x - half_width, spread.lower_quartile],
                [x + half_width, spread.upper_quartile],
            )),
            Shape::Estimate { x, interval, .. } => {
                Some(self.rect([x, interval[0]], [x, interval[1]]).expand(6.0))
            }
            Shape::Effect { y, interval, .. } => {
                Some(self.rect([interval[0], y], [interval[1], y]).expand(6.0))
            }
            Shape::Bar { x, height } => Some(self.rect([x[0], 0.0], [x[1], height])),
            Shape::Cell { centre: [x, y], .. } => {
                Some(self.rect([x - 0.5, y - 0.5], [x + 0.5, y + 0.5]).shrink(3.0))
            }
            Shape::Block { x, y } => {
                Some(self.rect([x[0], y[0]], [x[1], y[1]]).expand2(vec2(0.6, 0.0)))
            }
            Shape::Handle { x } => Some(Rect::from_x_y_ranges(
                egui::Rangef::point(self.at([x, 0.0]).x).expand(7.0),
                self.transform.frame().y_range(),
            )),
            _ => None,
        }
    }

    fn outline(&self, region: &Region, stroke: Stroke) {
        for outline in &region.outlines {
            // One path would shoot spikes from its sharpest corners.
            for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                self.painter.line_segment([self.at(from), self.at(to)], stroke);
            }
        }
    }

    fn covers(&self, shape: &Shape, pointer: Pos2) -> bool {
        let PlotPoint { x, y } = self.transform.value_from_position(pointer);
        match shape {
            Shape::Region(region) => region.contains([x, y]),
            _ => self.area(shape).is_some_and(|area| area.expand(2.0).contains(pointer)),
        }
    }

    pub fn paint(&self, marks: &[Mark]) {
        let mut dots = Dots::new(self.painter.ctx());
        for mark in marks {
            match mark.shape {
                Shape::Dot(point) | Shape::NamedDot(point) if marks.len() > CROWD => {
                    dots.add(self.at(point), self.radius, self.dot_colour(mark))
                }
                _ => {
                    dots.paint(&self.painter);
                    self.paint_one(mark);
                }
            }
        }
        dots.paint(&self.painter);
    }

    fn dot_colour(&self, mark: &Mark) -> Color32 {
        self.palette.tone(mark.tone).gamma_multiply(self.radius / 4.6)
    }

    fn paint_one(&self, mark: &Mark) {
        let (painter, colour) = (&self.painter, self.palette.tone(mark.tone));
        let whisker = |ends: [Point; 2], caps: &[Point], stroke: Stroke| {
            let [from, to] = ends.map(|end| self.at(end));
            painter.line_segment([from, to], stroke);
            let across = if ends[0][0] == ends[1][0] { vec2(5.0, 0.0) } else { vec2(0.0, 4.0) };
            for cap in caps.iter().map(|&cap| self.at(cap)) {
                painter.line_segment([cap - across, cap + across], stroke);
            }
        };
        let estimate = |value: Point, interval: [Point; 2]| {
            let stroke = Stroke::new(1.6, colour);
            whisker(interval, &interval, stroke);
            let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]
                .map(|direction| self.at(value) + 4.5 * direction);
            painter.add(egui::Shape::convex_polygon(corners.into(), self.palette.surface, stroke));
        };
        let line = Stroke::new(
            if matches!(mark.tone, Tone::Guide | Tone::Faint) { 1.0 } else { 1.4 },
            colour,
        );
        let area = self.area(&mark.shape).unwrap_or(Rect::NOTHING);
        match mark.shape {
            Shape::Dot(point) | Shape::NamedDot(point) => {
                _ = painter.circle_filled(self.at(point), self.radius, self.dot_colour(mark))
            }
            Shape::Box { x, spread, .. } => {
                let stroke = Stroke::new(1.3, colour);
                whisker([[x, spread.min], [x, spread.lower_quartile]], &[[x, spread.min]], stroke);
                whisker([[x, spread.upper_quartile], [x, spread.max]], &[[x, spread.max]], stroke);
                painter.rect(area, 3.0, colour.gamma_multiply(0.12), stroke, StrokeKind::Middle);
                painter.hline(
                    area.x_range(),
                    self.at([x, spread.median]).y,
                    Stroke::new(2.4, colour),
                );
            }
            Shape::Estimate { x, value, interval } => {
                estimate([x, value], interval.map(|y| [x, y]))
            }
            Shape::Effect { y, value, interval } => estimate([value, y], interval.map(|x| [x, y])),
            Shape::Node { at, .. } => {
                _ = painter.circle(
                    self.at(at),
                    self.radius_of(&mark.shape),
                    colour,
                    Stroke::new(1.5, self.palette.surface),
                )
            }
            Shape::Square(at) => {
                _ = painter.rect_filled(
                    Rect::from_center_size(self.at(at), Vec2::splat(1.7 * self.radius)),
                    0.0,
                    colour,
                )
            }
            Shape::Cell { ref text, .. } => {
                painter.rect_filled(area, 4.0, self.palette.surface.lerp_to_gamma(colour, 0.2));
                painter.text(
                    area.center(),
                    egui::Align2::CENTER_CENTER,
                    text,
                    theme::bold(22.0),
                    self.palette.text,
                );
            }
            Shape::Block { .. } => _ = painter.rect_filled(area, 1.0, colour),
            Shape::Line(ends) => _ = painter.line_segment(ends.map(|end| self.at(end)), line),
            Shape::Path(ref points) => {
                _ = painter.line(points.iter().map(|&point| self.at(point)).collect(), line)
            }
            Shape::Bar { .. } => {
                _ = painter.rect_filled(
                    area.shrink2(vec2(0.5, 0.0)),
                    1.5,
                    colour.gamma_multiply(0.7),
                )
            }
            Shape::Region(ref region) => {
                let mut mesh = egui::Mesh::default();
                for &corner in region.triangles.as_flattened() {
                    mesh.indices.push(mesh.vertices.len() as u32);
                    mesh.colored_vertex(self.at(corner), colour);
                }
                painter.add(mesh);
                self.outline(region, Stroke::new(0.6, self.palette.neutral));
            }
            Shape::Handle { .. } => {
                painter.vline(area.center().x, area.y_range(), Stroke::new(2.0, colour));
                let grip = Rect::from_min_size(area.min, vec2(area.width(), 22.0));
                painter.rect_filled(grip, 4.0, colour);
                for offset in [-2.0, 2.0] {
                    let groove = Stroke::new(1.0, self.palette.surface);
                    painter.vline(grip.center().x + offset, grip.shrink(6.0).y_range(), groove);
                }
            }
            Shape::Tile { .. } => {}
        }
    }

    fn dots<'a>(
        &self,
        marks: impl IntoIterator<Item = &'a Mark>,
    ) -> impl Iterator<Item = (&'a Mark, Pos2)> {
        let placed = marks.into_iter().filter_map(|mark| Some((mark, self.at(mark.shape.dot()?))));
        placed.filter(|(_, place)| self.transform.frame().contains(*place))
    }

    pub fn mark_at<'a>(&self, marks: &'a [Mark], pointer: Pos2) -> Option<&'a Mark> {
        let nearest = self
            .dots(marks)
            .map(|(mark, place)| {
                (
                    mark,
                    place.distance_sq(pointer).sqrt() + self.radius - self.radius_of(&mark.shape),
                )
            })
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let area = marks.iter().rfind(|mark| {
            (mark.subject.is_some() || mark.hint.is_some()) && self.covers(&mark.shape, pointer)
        });
        // Over a box, a dot must be hit more exactly, or a crowded box could never be.
        let reach = if area.is_some() { self.radius + 1.5 } else { REACH };
        nearest.filter(|&(_, distance)| distance <= reach).map(|(mark, _)| mark).or(area)
    }

    fn name_of(&self, mark: &Mark, font: egui::FontId) -> Arc<egui::Galley> {
        let name = shortened(mark.subject.as_ref().map_or("", Subject::name), 28);
        self.painter.layout_no_wrap(name, font, Color32::PLACEHOLDER)
    }

    fn name(&self, marks: &[Mark], is_lit: impl Fn(&Mark) -> bool) {
        let is_named = |mark: &&Mark| {
            mark.subject.is_some() && matches!(mark.shape, Shape::NamedDot(_) | Shape::Node { .. })
        };
        let named: Vec<_> = self.dots(marks.iter().filter(is_named)).take(MOST_LABELS).collect();
        if named.is_empty() {
            return;
        }
        let frame = *self.transform.frame();
        let mut room = Room::new([frame.left(), frame.top(), frame.right(), frame.bottom()], 3.0);
        // A node's name matters more than the small dots that it may cover.
        let is_node = |mark: &Mark| matches!(mark.shape, Shape::Node { .. });
        let has_nodes = marks.iter().any(is_node);
        for (mark, place) in self.dots(marks.iter().filter(|mark| !has_nodes || is_node(mark))) {
            room.take(place.into(), self.radius_of(&mark.shape));
        }
        for (mark, place) in named {
            let radius = self.radius_of(&mark.shape);
            // Setting a name is slow, and in a crowd most find no room.
            if room.find(place.into(), radius, LEAST_LABEL).is_none() {
                continue;
            }
            let galley = self.name_of(mark, egui::FontId::proportional(11.5));
            // A lit dot keeps its claim, so that the other labels stay put.
            let found = room.place(place.into(), radius, galley.size().into());
            if let Some([left, top, right, bottom]) = found.filter(|_| !is_lit(mark)) {
                let label = Rect::from_x_y_ranges(left..=right, top..=bottom);
                if has_nodes {
                    let ground = self.palette.surface.gamma_multiply(0.8);
                    self.painter.rect_filled(label.expand2(vec2(2.0, 0.0)), 3.0, ground);
                }
                self.painter.galley(label.min, galley, self.palette.text);
            }
        }
    }

    pub fn name_and_light(&self, marks: &[Mark], is_lit: impl Fn(&Subject) -> bool) {
        let (ring, frame) = (Stroke::new(2.0, self.palette.accent), self.transform.frame());
        let is_lit = |mark: &Mark| mark.subject.as_ref().is_some_and(&is_lit);
        let lit: Vec<&Mark> = marks.iter().filter(|mark| is_lit(mark)).collect();
        for mark in &lit {
            match (&mark.shape, self.area(&mark.shape)) {
                (Shape::Estimate { .. } | Shape::Effect { .. }, _) => {}
                (Shape::Region(region), _) => self.outline(region, ring),
                (_, Some(area)) => {
                    _ = self.painter.rect_stroke(area, 3.0, ring, StrokeKind::Outside)
                }
                (_, None) => {}
            }
        }
        self.name(marks, is_lit);
        let mut tags: Vec<Rect> = Vec::new();
        for (mark, place) in self.dots(lit) {
            self.painter.circle(
                place,
                self.radius_of(&mark.shape).max(4.5),
                self.palette.tone(mark.tone),
                ring,
            );
            let galley = self.name_of(mark, theme::bold(12.0));
            let fits_right = place.x + 14.0 + galley.size().x < frame.right();
            let corner = place
                + vec2(
                    if fits_right { 11.0 } else { -11.0 - galley.size().x },
                    -galley.size().y / 2.0,
                );
            let tag = Rect::from_min_size(corner, galley.size()).expand2(vec2(4.0, 1.0));
            if !tags.iter().any(|other| other.intersects(tag)) {
                self.painter.rect_filled(tag, 4.0, self.palette.accent);
                self.painter.galley(corner, galley, self.palette.on_accent);
                tags.push(tag);
            }
        }
    }

    /// Rings the place that the keys have reached.
    pub fn point_out(&self, point: Point) -> Pos2 {
        self.painter.circle_stroke(self.at(point), 8.0, (2.0, self.palette.accent));
        self.at(point)
    }

    pub fn select_by_dragging(
        &self,
        ui: &Ui,
        response: &Response,
        marks: &[Mark],
        focus: &mut Focus,
    ) {
        let id = response.id.with("drag");
        if response.drag_started_by(PointerButton::Primary) {
            let origin = ui.input(|input| input.pointer.press_origin());
            ui.data_mut(|data| data.insert_temp(id, origin));
        }
        let is_done = response.drag_stopped_by(PointerButton::Primary);
        let origin = ui
            .data(|data| data.get_temp::<Option<Pos2>>(id))
            .flatten()
            .filter(|_| is_done || response.dragged_by(PointerButton::Primary));
        let (Some(origin), Some(pointer)) = (origin, response.interact_pointer_pos()) else {
            return;
        };
        let rect = Rect::from_two_pos(origin, pointer);
        self.painter.rect(
            rect,
            2.0,
            self.palette.accent.gamma_multiply(0.1),
            Stroke::new(1.0, self.palette.accent),
            StrokeKind::Inside,
        );
        if is_done {
            let inside = self.dots(marks).filter(|(_, place)| rect.contains(*place));
            focus.dragged = Some(
                inside
                    .filter_map(|(mark, _)| mark.subject.as_ref())
                    .map(|subject| Arc::from(subject.name()))
                    .collect(),
            );
        }
    }
}
