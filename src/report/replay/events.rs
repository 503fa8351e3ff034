//! A battle's events as a table, for scripts.

use std::io::{self, Write};

use super::cast::Cast;
use crate::battle::{BrigadeId, Event, Reason, Strike, Troops, UnitId};
use crate::dice::Throw;
use crate::report::table::{Cell, CsvStream, Table};
use crate::rules::Side;
use crate::scenario::{Scenario, Spot};
use crate::source::Word;
use crate::study::replay::Replay;

const COLUMNS: &str = "turn,event,army,brigade,brigadier,unit,order,conduct,face,passed,disobeyed,journey,\
                       target_brigade,target,dice,need,hits,from_sector,from_band,sector,band,detail,add,faces,\
                       chance,chance_otherwise,imagined";

/// One row in the making.
struct EventRow<'a> {
    cast: &'a Cast<'a>,
    cells: Vec<(&'static str, Cell)>,
}

impl EventRow<'_> {
    fn with(mut self, column: &'static str, cell: impl Into<Cell>) -> Self {
        self.cells.push((column, cell.into()));
        self
    }

    fn army(self, side: Side) -> Self {
        let name = &self.cast.army(side).name;
        self.with("army", name)
    }

    fn brigade(self, brigade: BrigadeId) -> Self {
        let cast = self.cast;
        self.army(brigade.side).with("brigade", cast.brigade(brigade)).with("brigadier", cast.brigadier(brigade))
    }

    fn unit(self, unit: UnitId) -> Self {
        let role = self.cast.role(unit);
        self.brigade(role.brigade).with("unit", &role.name)
    }

    fn target(self, target: UnitId) -> Self {
        let (cast, role) = (self.cast, self.cast.role(target));
        self.with("target_brigade", cast.brigade(role.brigade)).with("target", &role.name)
    }

    fn strike(self, Strike { unit, target, dice, need, hits }: Strike) -> Self {
        self.unit(unit).target(target).with("dice", dice).with("need", need).with("hits", hits)
    }

    /// `face` is the total. Each die's face is given only where that is not the same thing.
    fn throw(self, throw: Throw) -> Self {
        let dice = &self.cast.scenario.rules.dice;
        let faces = || Vec::from_iter(dice.shown(throw).iter().map(i16::to_string)).join(" ");
        self.with("face", throw.total.natural).with("faces", (dice.count() > 1 || dice.plus() != 0).then(faces))
    }

    fn reason(self, reason: Reason) -> Self {
        let (side, sectors) = (reason.side, &self.cast.scenario.field.sectors);
        let about = match reason.idea.troops {
            Troops::Army => self.army(side),
            Troops::Sector(sector) => self.army(side).with("sector", &sectors[usize::from(sector)]),
            Troops::Brigade(index) => self.brigade(BrigadeId { side, index: index.into() }),
        };
        let chance = |half_points| f64::from(half_points) / f64::from(2 * reason.battles);
        about
            .with("order", reason.idea.act.order().map(Cell::word))
            .with("detail", super::reason::act(reason.idea.act))
            .with("chance", chance(reason.half_points_with))
            .with("chance_otherwise", chance(reason.half_points_without))
            .with("imagined", reason.battles)
    }

    fn way(self, from: Spot, to: Spot, crossing: bool) -> Self {
        let sectors = &self.cast.scenario.field.sectors;
        let start = self.with("from_sector", &sectors[usize::from(from.sector)]).with("from_band", from.band);
        start.at(to).with("detail", crossing.then_some("crossing"))
    }

    fn at(self, spot: Spot) -> Self {
        let sector = &self.cast.scenario.field.sectors[usize::from(spot.sector)];
        self.with("sector", sector).with("band", spot.band)
    }
}

/// The events that only serve to draw the field have no row.
fn row<'a>(cast: &'a Cast<'a>, event: Event) -> Option<EventRow<'a>> {
    let named = |name: &str| EventRow { cast, cells: Vec::new() }.with("event", name);
    let order = |name, brigade, order: crate::rules::Order| named(name).brigade(brigade).with("order", order.word());
    Some(match event {
        Event::RetreatEnds(_) | Event::BrigadierAt { .. } | Event::CincAt { .. } => return None,
        Event::Turn(_) => named("turn"),
        Event::Reason(reason) => named(if reason.is_adopted { "adopts-idea" } else { "rejects-idea" }).reason(reason),
        Event::Due { brigade, face, comes } => {
            let needs = cast.army(brigade.side).brigades[brigade.index].arrives.and_then(|schedule| schedule.needs);
            named("due").brigade(brigade).with("face", face).with("need", needs).with("passed", comes)
        }
        Event::Arrive { unit, spot } => named("arrive").unit(unit).at(spot),
        Event::Exit { unit, place, .. } => {
            let exit = &cast.scenario.field.places[place];
            named("exit").unit(unit).at(exit.spot).with("detail", &exit.name)
        }
        Event::BrigadeGone(brigade) => named("brigade-gone").brigade(brigade),
        Event::ArmyGone(side) => named("army-gone").army(side),
        Event::Victory(row) => {
            let row = &cast.scenario.victories[row];
            named("victory").army(row.winner).with("detail", &row.name)
        }
        Event::Want { brigade, wanted, conduct } => order("want", brigade, wanted).with("conduct", conduct.word()),
        Event::Decree { brigade, order: given } => order("decree", brigade, given),
        Event::Ride { toward, from, to, crossing } => named("ride").brigade(toward).way(from, to, crossing),
        Event::Visit { brigade, order: given, is_rolled } => {
            order("visit", brigade, given).with("detail", is_rolled.then_some("rolls"))
        }
        Event::Dispatch { brigade, order: sent, journey, .. } => {
            order("dispatch", brigade, sent).with("journey", journey)
        }
        Event::Dismiss { brigade, order: sent, why } => order("dismiss", brigade, sent).with("detail", why.word()),
        Event::Adjust { brigade, row, add } => named("adjust")
            .brigade(brigade)
            .with("detail", cast.scenario.rules.adjustments[row].label())
            .with("add", add),
        Event::DelayEnds { brigade, order: adopted } => order("delay-ends", brigade, adopted),
        Event::Roll { brigade, sent, throw, added, verdict, reception, .. } => order("roll", brigade, sent)
            .with("add", (added != 0).then_some(added))
            .throw(throw)
            .with("conduct", reception.conduct.word())
            .with("passed", reception.passed)
            .with("disobeyed", reception.disobeyed)
            .with("detail", verdict.label(&cast.scenario.rules)),
        Event::EliteRoll { unit, sent, throw, follows_order } => {
            named("elite-roll").unit(unit).with("order", sent.word()).throw(throw).with("passed", follows_order)
        }
        Event::Stance { brigade, wanted, conduct } => order("stance", brigade, wanted).with("conduct", conduct.word()),
        Event::Initiative(side) => named("initiative").army(side),
        Event::Move { unit, gait, from, to, crossing } => named(gait.word()).unit(unit).way(from, to, crossing),
        Event::Charge { unit, target } => named("charge").unit(unit).target(target),
        Event::Fire { strike, close } => {
            named("fire").strike(strike).with("detail", if close { "close" } else { "long" })
        }
        Event::Melee(strike) => named("melee").strike(strike),
        Event::Waver(unit) => named("waver").unit(unit),
        Event::Morale { unit, face, stands } => named("morale")
            .unit(unit)
            .with("face", face)
            .with("need", cast.scenario.model.morale)
            .with("passed", stands),
        Event::Rout { unit, cause, .. } => named("rout").unit(unit).with("detail", cause.word()),
        Event::BrigadeBreaks(brigade) => named("brigade-breaks").brigade(brigade),
        Event::ArmyBreaks(side) => named("army-breaks").army(side),
        Event::Take { side, place } => named("take").army(side).with("detail", &cast.scenario.field.places[place].name),
    })
}

pub(super) fn columns() -> impl Iterator<Item = &'static str> {
    COLUMNS.split(',')
}

pub(super) fn rows(scenario: &Scenario, events: &[Event]) -> impl Iterator<Item = Vec<Cell>> {
    let (cast, columns, mut turn) = (Cast::new(scenario), columns().collect::<Vec<_>>(), 0_u8);
    events.iter().filter_map(move |event| {
        turn += u8::from(matches!(event, Event::Turn(_)));
        let mut cells = row(&cast, *event)?.with("turn", turn).cells;
        let mut take = |column: &str| Some(cells.remove(cells.iter().position(|(name, _)| *name == column)?).1);
        Some(columns.iter().map(|column| take(column).unwrap_or(Cell::Empty)).collect())
    })
}

pub(super) fn table(replay: &Replay<'_>) -> Table {
    Table { rows: rows(replay.scenario, &replay.events).collect(), ..Table::new(columns()) }
}

pub(super) fn write_csv(scenario: &Scenario, events: &[Event], out: impl Write) -> io::Result<()> {
    let mut stream = CsvStream::new(out, &columns().collect::<Vec<_>>())?;
    rows(scenario, events).try_for_each(|row| stream.write(&row))?;
    stream.finish()
}
