//! A crowd of dots as one mesh. As a shape each, tens of thousands take longer than a frame may.

use eframe::egui::{
    self, Color32, ColorImage, Id, Mesh, Painter, Pos2, Rect, TextureFilter, TextureHandle,
    TextureOptions, Vec2, pos2,
};

/// The side of the picture of a dot, in pixels. The dot is half as wide, which leaves room to blur.
const SIDE: usize = 32;

pub struct Dots(Mesh);

impl Dots {
    pub fn new(ctx: &egui::Context) -> Self {
        let known: Option<TextureHandle> = ctx.data(|data| data.get_temp(Id::unique("dot")));
        let texture = known.unwrap_or_else(|| {
            let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
            let texture = ctx.load_texture("dot", disc(), options);
            ctx.data_mut(|data| data.insert_temp(Id::unique("dot"), texture.clone()));
            texture
        });
        Self(Mesh::with_texture(texture.id()))
    }

    pub fn add(&mut self, centre: Pos2, radius: f32, colour: Color32) {
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        self.0.add_rect_with_uv(
            Rect::from_center_size(centre, Vec2::splat(4.0 * radius)),
            whole,
            colour,
        );
    }

    /// Paints those added so far, so that what is painted next covers them.
    pub fn paint(&mut self, painter: &Painter) {
        if !self.0.is_empty() {
            let empty = Mesh::with_texture(self.0.texture_id);
            painter.add(std::mem::replace(&mut self.0, empty));
        }
    }
}

fn disc() -> ColorImage {
    let pixels = (0..SIDE * SIDE).map(|pixel| {
        let [x, y] = [pixel % SIDE, pixel / SIDE].map(|at| at as f32 + 0.5 - SIDE as f32 / 2.0);
        Color32::from_white_alpha((255.0 * (SIDE as f32 / 4.0 + 0.5 - x.hypot(y))) as u8)
    });
    ColorImage::new([SIDE; 2], pixels.collect())
}
