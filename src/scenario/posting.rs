//! When a brigade comes on and where it is bound, and whether the ground allows an army's positions.

use super::field::Field;
use super::field_reader::FieldReader;
use super::references::find;
use super::spot::Spot;
use crate::source::{Node, Problems, position_of};

/// When a brigade that does not start on the field comes on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    /// The first turn at whose start it may.
    pub turn: u8,
    /// The least that a die must then show, if it rolls.
    pub needs: Option<u8>,
}

impl Schedule {
    pub const DIE: u8 = 6;

    /// `None` for a `brigade` that starts on the field. `last_turn` is `None` if it could not be read.
    pub(super) fn read(brigade: &Node, last_turn: Option<u8>, problems: &mut Problems) -> Option<Self> {
        if ["arrives", "arrives_on"].iter().all(|key| brigade.get(key).is_none()) {
            return None;
        }
        let turn = brigade.read("arrives").unwrap_or(1);
        if let Some(last) = last_turn.filter(|last| turn > *last) {
            let cause = format!("this brigade arrives in turn {turn}, and the battle ends with turn {last}");
            problems.add(brigade.origin_of("arrives"), cause, format!("use a turn from 1 to {last}, or raise `turns`"));
        }
        Some(Self { turn, needs: brigade.read("arrives_on") })
    }
}

/// The position of the place for which a `brigade` that starts `from` a spot is bound.
pub(super) fn objective(
    brigade: &Node,
    from: Option<Spot>,
    reader: &FieldReader<'_>,
    problems: &mut Problems,
) -> Option<usize> {
    let (stated, names) = (brigade.stated("objective").filter(|_| reader.has_all_names())?, reader.place_names());
    if names.is_empty() {
        let cause = format!("there is no place `{}`", stated.text()?);
        problems.add(&stated.origin, cause, "add a [[field.place]] of that name");
        return None;
    }
    let (name, field) = (&names[find(stated, &names, "place", problems)?], &reader.field);
    // A place that was refused is not on the field.
    let position = position_of(name, &Vec::from_iter(field.places.iter().map(|place| &place.name)))?;
    if field.way_cost(from?, field.places[position].spot).is_none() {
        let cause = format!("impassable ground bars every way from {} to `{name}`", field.name_of(from?));
        problems.add(
            &stated.origin,
            cause,
            "add a bridge or a ford with a later [[field.ground]], or move one of them",
        );
    }
    Some(position)
}

/// One brigade, as far as the ground bears on it.
pub(super) struct Posting<'a> {
    pub node: &'a Node,
    pub name: &'a str,
    pub spot: Spot,
    pub units: usize,
    pub is_late: bool,
}

/// Refuses more units on a spot than it has room for. Those that come on later count by themselves.
pub(super) fn refuse_crowds(field: &Field, brigades: &[Posting<'_>], problems: &mut Problems) {
    for (position, own) in brigades.iter().enumerate() {
        let Some((ground, room)) = field.ground_on(own.spot).and_then(|it| Some((it, it.going.room?))) else {
            continue;
        };
        let earlier = brigades[..position].iter().filter(|it| it.spot == own.spot && !it.is_late && !own.is_late);
        let count = own.units + earlier.map(|it| it.units).sum::<usize>();
        if count > room.into() {
            let (name, spot) = (own.name, field.name_of(own.spot));
            let cause = format!("`{name}` makes {count} units at {spot}, where `{}` has room for {room}", ground.name);
            problems.add(
                own.node.origin_of("band"),
                cause,
                "put some of them elsewhere, or raise that ground's `room`",
            );
        }
    }
}

/// Refuses a brigade that neither the CinC nor his runners could ever reach.
pub(super) fn refuse_cut_off(field: &Field, cinc: Spot, brigades: &[Posting<'_>], problems: &mut Problems) {
    for own in brigades.iter().filter(|own| field.way_cost(own.spot, cinc).is_none()) {
        let (name, start) = (own.name, field.name_of(cinc));
        let cause = format!("impassable ground bars every way to `{name}` from its CinC, who starts at {start}");
        let fix = "add a bridge or a ford with a later [[field.ground]], or move one of them";
        problems.add(own.node.origin_of("band"), cause, fix);
    }
}
