//! The battlefield: sectors, bands and named places.

use crate::rules::Side;
use crate::source::{Kind, Node, Problems, Stored, fold, position_of, suggest};

/// A sector and a band.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub sector: u8,
    pub band: u8,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub name: String,
    pub spot: Spot,
    pub cover: bool,
    pub points: u32,
    pub held_by: Option<Side>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub sectors: Vec<String>,
    pub depth: u8,
    pub sector_width: u8,
    pub places: Vec<Place>,
}

impl Field {
    #[inline]
    pub fn distance(&self, from: Spot, to: Spot) -> u16 {
        u16::from(from.band.abs_diff(to.band))
            + u16::from(self.sector_width) * u16::from(from.sector.abs_diff(to.sector))
    }

    /// From corner to corner.
    pub fn longest_distance(&self) -> u16 {
        self.distance(Spot::default(), Spot { sector: self.sectors.len() as u8 - 1, band: self.depth - 1 })
    }

    /// The band that lies `bands` from the baseline of `side`. Given a band, it returns that band's distance from the
    /// baseline.
    #[inline]
    pub fn band_from_baseline(&self, side: Side, bands: u8) -> u8 {
        if side == Side::First { bands } else { self.depth - 1 - bands }
    }

    /// The spot one band nearer the baseline of `side`, unless that is off the field.
    #[inline]
    pub fn behind(&self, side: Side, spot: Spot) -> Option<Spot> {
        let band = if side == Side::First { spot.band.wrapping_sub(1) } else { spot.band + 1 };
        (band < self.depth).then_some(Spot { band, ..spot })
    }

    /// The sector for the brigade at `position`, if none is stated: the middle one, then each side of it in turn.
    pub(super) fn default_sector(&self, position: usize) -> u8 {
        let count = self.sectors.len();
        let (middle, step) = (count / 2, position % count);
        (if step % 2 == 1 { middle - step.div_ceil(2) } else { middle + step / 2 }) as u8
    }
}

/// Reads the `[field]` table, and then the spots of places, brigades and CinCs on that field.
pub(super) struct FieldReader<'a> {
    pub field: Field,
    node: &'a Node,
}

impl<'a> FieldReader<'a> {
    /// `armies` has the armies' names, if those could be read.
    pub fn read(node: &'a Node, armies: Option<&[String]>, problems: &mut Problems) -> Option<Self> {
        let field = Field {
            sectors: node.read("sectors")?,
            depth: node.read("depth")?,
            sector_width: node.read("sector_width")?,
            places: Vec::new(),
        };
        refuse_duplicates(node.list("sectors").iter(), "sectors", problems);
        refuse_duplicates(node.list("place").iter().filter_map(|place| place.stated("name")), "places", problems);
        let mut field_reader = Self { field, node };
        field_reader.field.places =
            node.list("place").iter().filter_map(|place| field_reader.place(place, armies, problems)).collect();
        Some(field_reader)
    }

    /// The names of all places, even the refused ones, so that a plan which uses one does not get a second error.
    pub fn place_names(&self) -> Vec<String> {
        self.node.list("place").iter().filter_map(|place| place.read("name")).collect()
    }

    /// Whether every sector's and place's name could be read.
    pub fn has_all_names(&self) -> bool {
        self.node.is_sound(&["sectors"]) && has_all_names(self.node, "place")
    }

    fn place(&self, node: &Node, armies: Option<&[String]>, problems: &mut Problems) -> Option<Place> {
        let spot = self.spot(node, Spot::default(), problems);
        let held_by = match node.stated("held_by").zip(armies) {
            Some((army, armies))
                if army.text().map(fold).as_deref() != Some("nobody") || position_of("nobody", armies).is_some() =>
            {
                Side::BOTH.get(find(army, armies, "army", problems)?).copied()
            }
            _ => None,
        };
        Some(Place {
            name: node.read("name")?,
            spot: spot?,
            cover: node.read("cover")?,
            points: node.read("points")?,
            held_by,
        })
    }

    /// The `sector` and `band` of `node`, with `otherwise` for what it leaves out.
    pub fn spot(&self, node: &Node, otherwise: Spot, problems: &mut Problems) -> Option<Spot> {
        let sector = match node.stated("sector") {
            _ if !self.node.is_sound(&["sectors"]) => None,
            Some(name) => find(name, &self.field.sectors, "sector", problems).map(|index| index as u8),
            None => Some(otherwise.sector),
        };
        let (band, depth) = (node.read("band").unwrap_or(otherwise.band), self.field.depth);
        if self.node.is_sound(&["depth"]) {
            problems.narrow(node, "band", super::schema::BAND, || Kind::Whole(0, i64::from(depth) - 1).describe());
        }
        if band >= depth && self.node.is_sound(&["depth"]) {
            let cause = format!("band {band} is off a field of depth {depth}");
            problems.add(
                node.origin_of("band"),
                cause,
                format!("use a band from 0 to {}, or raise `field.depth`", depth - 1),
            );
        }
        let is_sound = band < depth && node.is_sound(&["sector", "band"]) && self.node.is_sound(&["depth"]);
        sector.filter(|_| is_sound).map(|sector| Spot { sector, band })
    }
}

/// Whether every name in the list at `key` could be read. If not, an unknown name elsewhere is not worth reporting.
pub(super) fn has_all_names(table: &Node, key: &str) -> bool {
    table.is_sound(&[key]) && table.list(key).iter().all(|item| item.is_sound(&["name"]))
}

/// The position among `known` of the name in `node`. Messages call such a thing a `noun`.
pub(super) fn find(node: &Node, known: &[String], noun: &str, problems: &mut Problems) -> Option<usize> {
    let name = String::load(node)?;
    let position = position_of(&name, known);
    if position.is_none() {
        problems.add(&node.origin, format!("there is no {noun} `{name}`"), suggest(&name, known));
    }
    position
}

/// Reports each of `names` that repeats an earlier one.
pub(super) fn refuse_duplicates<'a>(names: impl Iterator<Item = &'a Node>, plural: &str, problems: &mut Problems) {
    let mut seen = std::collections::HashSet::new();
    for (node, name) in names.filter_map(|node| Some((node, node.text()?))) {
        if !seen.insert(fold(name)) {
            problems.add(&node.origin, format!("two {plural} are called `{name}`"), "give each a name of its own");
        }
    }
}
