//! SVG to PNG.

use resvg::{tiny_skia, usvg};

/// Pixels for each one of the picture's natural size, so that it stays sharp on a dense screen.
const DENSITY: f32 = 2.0;
/// Pictures of large boards are drawn less densely, to be no wider or taller than this.
const MAX_PIXELS: f32 = 2080.0;

/// A picture that could not be turned into PNG.
#[derive(Debug, thiserror::Error)]
#[error("cannot make a PNG: {0}")]
pub struct PngError(String);

/// Renders a picture from this crate. No fonts are loaded, so draw it with [`View::latin`](crate::View::latin).
pub fn png(svg: &str) -> Result<Vec<u8>, PngError> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())
        .map_err(|error| PngError(error.to_string()))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = DENSITY.min(MAX_PIXELS / width.max(height));
    let mut pixmap = tiny_skia::Pixmap::new((width * scale).round() as u32, (height * scale).round() as u32)
        .ok_or_else(|| PngError("the picture is empty".into()))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(|error| PngError(error.to_string()))
}
