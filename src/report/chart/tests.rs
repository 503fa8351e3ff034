use proptest::prelude::*;

use super::samples::{HOSTILE, LONG, PLAIN, SampleData};
use super::scene::{Area, Shape, Text, WIDTH};
use super::*;

/// From the top of an accented capital to the foot of a descender.
fn bounds(text: &Text) -> Area {
    let (size, (x, y)) = (text.style.size, text.anchor);
    let (start, end) = (-text.lead(), text.style.width(&text.text) - text.lead());
    if text.turned {
        Area::between((x - 0.93 * size, y - start), (x + 0.22 * size, y - end))
    } else {
        Area::between((x + start, y - 0.93 * size), (x + end, y + 0.22 * size))
    }
}

fn texts(chart: &Chart) -> Vec<String> {
    let shapes = page::lay_out(chart).shapes.into_iter();
    shapes.filter_map(|shape| if let Shape::Text(text) = shape { Some(text.text) } else { None }).collect()
}

/// Every shape is on the page, and no text touches another.
fn assert_tidy(chart: &Chart) {
    let scene = page::lay_out(chart);
    let mut labels = Vec::new();
    for shape in &scene.shapes {
        let corners = |area: Area| vec![(area.left, area.top), (area.right, area.bottom)];
        let points = match shape {
            Shape::Rect { area, .. } => corners(*area),
            Shape::Polygon { points, .. } | Shape::Stroke { points, .. } => points.clone(),
            Shape::Disc { center, .. } => vec![*center],
            Shape::Text(text) => {
                labels.push((bounds(text), &text.text));
                corners(bounds(text))
            }
        };
        let inside = |(x, y): &(f64, f64)| (8.0..WIDTH - 8.0).contains(x) && (8.0..scene.height - 8.0).contains(y);
        assert!(points.iter().all(inside), "off the page: {shape:?}");
    }
    labels.sort_by(|a, b| a.0.top.total_cmp(&b.0.top));
    for (index, (a, text)) in labels.iter().enumerate() {
        for (b, other) in labels[index + 1..].iter().take_while(|(b, _)| b.top < a.bottom) {
            assert!(a.right <= b.left || b.right <= a.left, "{text:?} at {a:?} overlaps {other:?} at {b:?}");
        }
    }
}

#[test]
fn no_text_is_clipped_or_overlaps_at_any_size() {
    let names: [&dyn Fn(usize) -> String; 5] =
        [PLAIN.name, &|n| format!("{n} {LONG}"), &|n| format!("{}{n}", "W".repeat(80)), &|n| n.to_string(), &|_| {
            String::new()
        }];
    for name in names {
        let source = SampleData { name, ..PLAIN };
        source.usual().iter().chain(&source.extreme()).for_each(assert_tidy);
    }
}

#[test]
fn odd_values_still_draw() {
    let odd = [f64::NAN, 0.4, f64::INFINITY, -3.0, f64::NEG_INFINITY, f64::MAX, 1e140, -1e18, 5e-324];
    let values: [&dyn Fn(usize) -> f64; 6] =
        [&|n| odd[n % odd.len()], &|_| 0.5, &|_| 0.0, &|_| f64::NAN, &|_| 1e30, &|n| 1.0 + n as f64 * 1e-13];
    for value in values {
        for chart in (SampleData { value, ..PLAIN }).usual() {
            assert_tidy(&chart);
            assert!(!chart.svg().unwrap().contains("NaN"));
            chart.png().unwrap();
        }
    }
}

#[test]
fn an_empty_chart_says_so() {
    let charts = [
        [PLAIN.rows(0, 1, 1, true), PLAIN.rows(1, 0, 1, true), PLAIN.rows(1, 1, 0, true)],
        [PLAIN.lines(0, 1, 1, false), PLAIN.lines(1, 0, 1, false), PLAIN.lines(1, 1, 0, false)],
        [PLAIN.columns(0, 1, 1, false), PLAIN.columns(1, 0, 1, false), PLAIN.columns(1, 1, 0, false)],
        [PLAIN.heat(0, 1, 1, false), PLAIN.heat(1, 0, 1, false), PLAIN.heat(1, 1, 0, false)],
    ];
    for chart in charts.as_flattened() {
        assert!(chart.svg().unwrap().contains("There is nothing to draw."));
        chart.png().unwrap();
    }
}

#[test]
fn rows_print_intervals_only_where_there_is_room() {
    let source = SampleData { value: &|_| 0.618, ..PLAIN };
    let has = |axes, wanted: &str| texts(&source.rows(1, 2, axes, true)).iter().any(|text| text == wanted);
    assert!(has(1, "61.8%") && has(1, "(58.8–64.8)"));
    assert!(has(6, "61.8%") && has(6, "+11.8") && !has(6, "(58.8–64.8)"));
}

#[test]
fn lines_of_one_name_share_a_legend_entry() {
    let chart = PLAIN.lines(4, 7, 3, false);
    assert_eq!(texts(&chart).iter().filter(|text| *text == "Ney").count(), 1);
}

#[test]
fn hostile_names_come_back_as_text() {
    let name = |index: usize| format!("{}\0\u{1b}\u{ffff}", HOSTILE[index % 2]);
    let source = SampleData { name: &name, ..PLAIN };
    for chart in [source.rows(1, 2, 1, true), source.lines(1, 2, 2, true), source.heat(2, 2, 2, true)] {
        let svg = chart.svg().unwrap();
        assert!(!svg.contains("</script"));
        let document = roxmltree::Document::parse(&svg).unwrap();
        let within = |tag| document.descendants().filter(move |node| node.has_tag_name(tag)).filter_map(|n| n.text());
        assert!(document.root_element().attribute("viewBox").unwrap().starts_with("0 0 9600 "));
        assert!(within("title").next().unwrap().starts_with("</script><img src=x> wins"));
        for hostile in HOSTILE {
            assert!(within("text").any(|text| text.trim() == hostile), "{hostile}");
        }
    }
}

#[test]
fn the_png_decodes_and_shows_a_bar_in_its_exact_color() {
    let chart = PLAIN.rows(1, 2, 1, true);
    let mut decoder = png::Decoder::new(std::io::Cursor::new(chart.png().unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut rgb).unwrap();
    assert_eq!((frame.width, f64::from(frame.height)), (1920, 2.0 * page::lay_out(&chart).height));
    assert_eq!(rgb[..3], [255; 3]);
    for ink in [[0, 114, 178], [213, 94, 0]] {
        assert!(rgb.chunks(3).filter(|pixel| *pixel == ink).count() > 10_000);
    }
}

#[test]
fn output_is_small_and_repeats_exactly() {
    for chart in PLAIN.usual() {
        let png = chart.png().unwrap();
        assert!(png.len() < 200_000, "{} bytes", png.len());
        assert!(png == chart.png().unwrap() && chart.svg().unwrap() == chart.svg().unwrap());
    }
}

#[test]
fn a_png_too_tall_to_hold_is_refused() {
    assert!(matches!(PLAIN.rows(1, 1000, 1, true).png(), Err(ChartError::TooTall(_))));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_names_and_values_lay_out_tidily(
        names in prop::collection::vec("[a-zW0-9 .é]{0,30}|[0-9]{1,5}|(?s).{0,80}", 1..6),
        values in prop::collection::vec(prop_oneof![8 => -1.0..1.0, 2 => -1e6..1e6, 1 => prop::num::f64::ANY], 1..8),
        (panels, series, points, flag) in (1..10_usize, 1..8_usize, 1..40_usize, any::<bool>()),
    ) {
        let source = SampleData { name: &|n| names[n % names.len()].clone(), value: &|n| values[n % values.len()] };
        for chart in [
            source.rows(panels, 3, series, flag),
            source.lines(panels, series, points, flag),
            source.columns(panels, series, points, flag),
            source.heat(panels, series * series, points, flag),
        ] {
            assert_tidy(&chart);
            prop_assert!(roxmltree::Document::parse(&chart.svg().unwrap()).is_ok());
        }
    }
}
