//! How much of each pixel a shape covers. Plotters smooths neither polygons nor thick lines.

use super::scene::Point;

/// Scanlines to a row of pixels.
const SCANS: i32 = 4;

/// A union of polygons that all turn the same way, kept as the places where their edges cross scanlines.
#[derive(Default)]
pub struct Outline {
    /// The scanline, the x, and 1 for an edge going down or -1 for one going up.
    crossings: Vec<(i32, f32, i32)>,
}

impl Outline {
    pub fn polygon(&mut self, points: &[Point]) {
        let scans = f64::from(SCANS);
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let (top, bottom, winding) = if from.1 < to.1 { (from, to, 1) } else { (to, from, -1) };
            let [first, end] = [top.1, bottom.1].map(|y| (y * scans - 0.5).ceil() as i32);
            let slope = (bottom.0 - top.0) / (bottom.1 - top.1);
            let x = |scan| top.0 + ((f64::from(scan) + 0.5) / scans - top.1) * slope;
            self.crossings.extend((first..end).map(|scan| (scan, x(scan) as f32, winding)));
        }
    }

    pub fn disc(&mut self, (x, y): Point, radius: f64) {
        let scans = f64::from(SCANS);
        for scan in ((y - radius) * scans) as i32..=((y + radius) * scans) as i32 {
            let rise = (f64::from(scan) + 0.5) / scans - y;
            if rise.abs() < radius {
                let half = (radius * radius - rise * rise).sqrt();
                self.crossings.extend([(scan, (x - half) as f32, -1), (scan, (x + half) as f32, 1)]);
            }
        }
    }

    /// A line with round ends and joints.
    pub fn stroke(&mut self, points: &[Point], width: f64) {
        for &point in points {
            self.disc(point, width / 2.0);
        }
        for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
            let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
            let reach = width / 2.0 / ((x1 - x0).powi(2) + (y1 - y0).powi(2)).sqrt();
            let (dx, dy) = ((y1 - y0) * reach, (x0 - x1) * reach);
            self.polygon(&[(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]);
        }
    }

    /// Calls `pixel` once for each pixel touched, in a picture `width` wide, with the share of it that is covered.
    pub fn cover<E>(mut self, width: usize, mut pixel: impl FnMut(i32, i32, f32) -> Result<(), E>) -> Result<(), E> {
        self.crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut shares = vec![0.0_f32; width];
        let mut touched = Vec::new();
        for row in self.crossings.chunk_by(|a, b| a.0.div_euclid(SCANS) == b.0.div_euclid(SCANS)) {
            let mut winding = 0;
            for pair in row.windows(2) {
                winding += pair[0].2;
                if winding == 0 {
                    continue;
                }
                let (from, to) = (pair[0].1, pair[1].1);
                for (x, share) in shares.iter_mut().enumerate().take(to.ceil() as usize).skip(from as usize) {
                    if *share == 0.0 {
                        touched.push(x);
                    }
                    *share += (to.min(x as f32 + 1.0) - from.max(x as f32)) / SCANS as f32;
                }
            }
            for x in touched.drain(..) {
                pixel(x as i32, row[0].0.div_euclid(SCANS), std::mem::take(&mut shares[x]))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_doubles_back_covers_its_area_once() {
        let mut outline = Outline::default();
        outline.stroke(&[(10.0, 10.0), (40.0, 50.0), (10.0, 10.0)], 4.0);
        let mut area = 0.0;
        let summed = outline.cover(60, |_, _, share| {
            area += share;
            if share <= 1.001 { Ok(()) } else { Err(share) }
        });
        assert_eq!(summed, Ok(()));
        // 50 by 4, and two half discs of radius 2.
        assert!((area - 212.57).abs() < 0.5, "{area}");
    }
}
