//! Pixels to a PNG with a palette, which is smaller than full color and quicker to compress.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::bitmap::Picture;

type Color = [u8; 3];

pub fn png(picture: &Picture) -> Result<Vec<u8>, png::EncodingError> {
    // A chart is mostly long runs of one color, so it is looked up by runs.
    let mut seen = HashMap::new();
    let mut colors: Vec<(Color, usize)> = Vec::new();
    let runs = || picture.rgb.as_chunks::<3>().0.chunk_by(|a, b| a == b);
    for run in runs() {
        let index = *seen.entry(run[0]).or_insert_with(|| {
            colors.push((run[0], 0));
            colors.len() - 1
        });
        colors[index].1 += run.len();
    }

    let palette = palette(colors.clone());
    let nearest = |color| (0..palette.len()).min_by_key(|&entry| distance(color, palette[entry])).unwrap_or(0) as u8;
    let entries: Vec<_> = colors.iter().map(|&(color, _)| nearest(color)).collect();
    let mut pixels = Vec::with_capacity(picture.rgb.len() / 3);
    for run in runs() {
        pixels.resize(pixels.len() + run.len(), entries[seen[&run[0]]]);
    }

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width, picture.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    encoder.set_deflate_compression(png::DeflateCompression::Level(5));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}

/// At most 256 colors. The commonest are kept exactly, and similar ones are merged into them until few enough are left.
fn palette(mut colors: Vec<(Color, usize)>) -> Vec<Color> {
    colors.sort_by_key(|&(_, count)| Reverse(count));
    let mut tolerance = 0;
    loop {
        let mut palette = Vec::new();
        let fits = colors.iter().all(|&(color, _)| {
            if palette.iter().all(|&kept| distance(color, kept) > tolerance) {
                palette.push(color);
            }
            palette.len() <= 256
        });
        if fits {
            return palette;
        }
        tolerance += tolerance / 2 + 3;
    }
}

/// The squared distance between two colors.
fn distance(a: Color, b: Color) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
