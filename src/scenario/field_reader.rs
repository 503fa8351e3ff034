//! Reads the `[field]` table, and finds the spots that the rest of a scenario gives.

use std::sync::Arc;

use super::field::{Field, Place};
use super::ground::{Going, Ground};
use super::references::{find, find_army, has_all_names, refuse_duplicates};
use super::schema::BAND;
use super::spot::Spot;
use super::terrain::Terrain;
use crate::source::{Kind, Node, Problems, Stored, fold, position_of};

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
            ..Field::default()
        };
        refuse_duplicates(node.list("sectors").iter(), "sectors", problems);
        refuse_duplicates(node.list("place").iter().filter_map(|place| place.stated("name")), "places", problems);
        let mut field_reader = Self { field, node };
        field_reader.lay_ground(problems);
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

    /// If any ground is refused, the field stays open: without its bridge, a river would give false errors.
    fn lay_ground(&mut self, problems: &mut Problems) {
        let nodes = self.node.list("ground");
        refuse_duplicates(nodes.iter().filter_map(|ground| ground.stated("name")), "pieces of ground", problems);
        if nodes.is_empty() || !self.node.is_sound(&["sectors", "depth", "ground"]) {
            return;
        }
        let read: Vec<Option<Ground>> = nodes.iter().map(|node| self.ground(node, problems)).collect();
        let Some(ground) = read.into_iter().collect::<Option<Vec<_>>>() else { return };
        let field = &mut self.field;
        let terrain = Terrain::new(field.sectors.len() as u8, field.depth, field.sector_width, &ground);
        for (position, (own, node)) in ground.iter().zip(nodes).enumerate() {
            if own.spots().all(|spot| terrain.ground_on(spot) != Some(position)) {
                let cause = format!("`{}` has no effect, since later ground takes its place on every spot", own.name);
                return problems.add(node.origin_of("name"), cause, "move it down, as a bridge comes after its river");
            }
        }
        (field.ground, field.terrain) = (ground, Some(Arc::new(terrain)));
    }

    fn ground(&self, node: &Node, problems: &mut Problems) -> Option<Ground> {
        let mut each = |key, all: usize, read: fn(&Self, &Node, &mut Problems) -> Option<u8>| match node.stated(key) {
            Some(list) => Vec::from_iter(list.items().iter().map(|it| read(self, it, problems))).into_iter().collect(),
            None => Some(Vec::from_iter(0..all as u8)),
        };
        let sectors = each("sectors", self.field.sectors.len(), Self::sector);
        let bands = each("bands", self.field.depth.into(), Self::band);
        self.narrow_band(node, "bands", problems);
        let going = Going {
            cost: node.read("cost")?,
            impassable: node.read("impassable")?,
            cover: node.read("cover")?,
            room: node.read::<u32>("room").map(|room| room as u16),
        };
        let ground = Ground { name: node.read("name")?, sectors: sectors?, bands: bands?, going };
        node.is_sound(&["sectors", "bands", "impassable"]).then_some(ground)
    }

    fn place(&self, node: &Node, armies: Option<&[String]>, problems: &mut Problems) -> Option<Place> {
        let spot = self.spot(node, "this place", Spot::default(), problems);
        let exit = node.stated("exit").zip(armies).and_then(|(army, armies)| find_army(army, armies, problems));
        let held_by = match node.stated("held_by").zip(armies) {
            Some((army, armies))
                if army.text().map(fold).as_deref() != Some("nobody") || position_of("nobody", armies).is_some() =>
            {
                Some(find_army(army, armies, problems)?)
            }
            _ => None,
        };
        if exit.is_some() && held_by.is_some() {
            problems.add(node.origin_of("held_by"), "an exit cannot be held", "remove `held_by`, or `exit`");
        }
        Some(Place {
            name: node.read("name")?,
            spot: spot?,
            cover: node.read("cover")?,
            points: node.read("points")?,
            held_by,
            exit,
        })
    }

    /// The `sector` and `band` of `node`, with `otherwise` for what it leaves out. Messages call it the `subject`.
    pub fn spot(&self, node: &Node, subject: &str, otherwise: Spot, problems: &mut Problems) -> Option<Spot> {
        let sector = match node.stated("sector") {
            _ if !self.node.is_sound(&["sectors"]) => None,
            Some(name) => self.sector(name, problems),
            None => Some(otherwise.sector),
        };
        let band = match node.stated("band") {
            _ if !self.node.is_sound(&["depth"]) => None,
            Some(band) => self.band(band, problems),
            None => Some(otherwise.band),
        };
        self.narrow_band(node, "band", problems);
        let spot = Some(Spot { sector: sector?, band: band? }).filter(|_| node.is_sound(&["sector", "band"]))?;
        if let Some(ground) = self.field.ground_on(spot).filter(|ground| ground.going.impassable) {
            let cause = format!("{subject} is at {}, where `{}` is impassable", self.field.name_of(spot), ground.name);
            let fix = "give another `sector` or `band`, or add a later [[field.ground]] there, such as a bridge";
            problems.add(node.origin_of("band"), cause, fix);
            return None;
        }
        Some(spot)
    }

    fn sector(&self, name: &Node, problems: &mut Problems) -> Option<u8> {
        find(name, &self.field.sectors, "sector", problems).map(|index| index as u8)
    }

    fn band(&self, node: &Node, problems: &mut Problems) -> Option<u8> {
        let (band, depth) = (u8::load(node)?, self.field.depth);
        if band >= depth {
            let fix = format!("use a band from 0 to {}, or raise `field.depth`", depth - 1);
            problems.add(&node.origin, format!("band {band} is off a field of depth {depth}"), fix);
        }
        (band < depth).then_some(band)
    }

    fn narrow_band(&self, table: &Node, key: &str, problems: &mut Problems) {
        if self.node.is_sound(&["depth"]) {
            problems.narrow(table, key, BAND, || Kind::Whole(0, i64::from(self.field.depth) - 1).describe());
        }
    }
}
