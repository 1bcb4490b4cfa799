//! Paints egui's triangles into an image, so that pictures can be tested without a graphics card.
//!
//! egui_kittest's own renderer needs wgpu and a Vulkan driver, and egui_software_backend needs an older egui.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::epaint::{ImageDelta, Primitive, Vertex};
use eframe::egui::{Color32, ColorImage, Context, FullOutput, ImageData, Pos2, Rect, TextureId, TexturesDelta, pos2};
use egui_kittest::TestRenderer;
use image::RgbaImage;

/// It paints one pixel to a point.
#[derive(Default)]
pub struct Rasteriser(HashMap<TextureId, ColorImage>);

impl TestRenderer for Rasteriser {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        for (id, changes) in delta.set.drain() {
            for ImageDelta { image: ImageData::Color(patch), pos, .. } in changes {
                let Some([left, top]) = pos else {
                    self.0.insert(id, Arc::unwrap_or_clone(patch));
                    continue;
                };
                let texture = self.0.get_mut(&id).unwrap();
                for (row, y) in patch.pixels().chunks(patch.width()).zip(top..) {
                    let start = y * texture.width() + left;
                    texture.pixels_mut()[start..start + row.len()].copy_from_slice(row);
                }
            }
        }
        delta.clear();
    }

    fn render(&mut self, ctx: &Context, output: &FullOutput) -> Result<RgbaImage, String> {
        let window = ctx.content_rect();
        let mut canvas = ColorImage::filled([window.width() as usize, window.height() as usize], Color32::BLACK);
        for clipped in ctx.tessellate(output.shapes.clone(), 1.0) {
            let Primitive::Mesh(mesh) = clipped.primitive else { return Err("it needs a graphics card".to_owned()) };
            for corners in mesh.triangles() {
                let corners = corners.map(|index| mesh.vertices[index as usize]);
                paint(&mut canvas, clipped.clip_rect.intersect(window), corners, &self.0[&mesh.texture_id]);
            }
        }
        let bytes = canvas.as_raw().to_vec();
        Ok(RgbaImage::from_raw(canvas.width() as u32, canvas.height() as u32, bytes).unwrap())
    }
}

/// The pixels whose middles lie between two coordinates.
fn pixels(from: f32, to: f32) -> std::ops::Range<usize> {
    (from - 0.5).ceil() as usize..(to - 0.5).ceil() as usize
}

fn paint(canvas: &mut ColorImage, clip: Rect, mut corners: [Vertex; 3], texture: &ColorImage) {
    corners.sort_by(|one, other| one.pos.y.total_cmp(&other.pos.y));
    let [top, middle, bottom] = corners.map(|corner| corner.pos);
    let is_flat = corners.iter().all(|it| (it.color, it.uv) == (corners[0].color, corners[0].uv));
    let flat = is_flat.then(|| corners[0].color * texel(texture, corners[0].uv));
    for y in pixels(top.y.max(clip.top()), bottom.y.min(clip.bottom())) {
        let level = y as f32 + 0.5;
        let crossing = |from: Pos2, to: Pos2| from.x + (to.x - from.x) * (level - from.y) / (to.y - from.y);
        let long = crossing(top, bottom);
        let short = if level < middle.y { crossing(top, middle) } else { crossing(middle, bottom) };
        let span = pixels(long.min(short).max(clip.left()), long.max(short).min(clip.right()));
        let (start, row) = (span.start, y * canvas.width());
        let span = canvas.pixels_mut().get_mut(row + span.start..row + span.end).unwrap_or_default();
        match flat {
            Some(colour) if colour.is_opaque() => span.fill(colour),
            _ => span.iter_mut().zip(start..).for_each(|(pixel, x)| {
                *pixel = pixel.blend(flat.unwrap_or_else(|| shade(corners, pos2(x as f32 + 0.5, level), texture)));
            }),
        }
    }
}

fn shade([a, b, c]: [Vertex; 3], at: Pos2, texture: &ColorImage) -> Color32 {
    let area = |p: Pos2, q: Pos2, r: Pos2| (q - p).rot90().dot(r - p);
    let whole = area(a.pos, b.pos, c.pos);
    let (of_b, of_c) = (area(a.pos, at, c.pos) / whole, area(a.pos, b.pos, at) / whole);
    let mix = |of: &dyn Fn(Vertex) -> f32| of(a) + (of(b) - of(a)) * of_b + (of(c) - of(a)) * of_c;
    let [red, green, blue, alpha] = [0, 1, 2, 3].map(|channel| mix(&|it| it.color[channel].into()).round() as u8);
    let uv = pos2(mix(&|it| it.uv.x), mix(&|it| it.uv.y));
    Color32::from_rgba_premultiplied(red, green, blue, alpha) * texel(texture, uv)
}

fn texel(texture: &ColorImage, uv: Pos2) -> Color32 {
    let nearest = |share: f32, count: usize| ((share * count as f32) as usize).min(count - 1);
    texture[(nearest(uv.x, texture.width()), nearest(uv.y, texture.height()))]
}
