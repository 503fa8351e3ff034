//! A scenario as one self-contained table, with every setting in force.

use toml::Value;

use super::army::{Appointment, Cinc};
use super::field::Place;
use super::{Army, Brigade, Field, Going, Ground, Rulebook, Scenario, Spot, Unit, UnitType, Victory};
use crate::doctrine::Doctrine;
use crate::source::Stored;

type KeyValue = Option<(&'static str, Value)>;

fn given(key: &'static str, value: &impl Stored) -> KeyValue {
    Some((key, value.store()))
}

fn maybe(key: &'static str, value: Option<&impl Stored>) -> KeyValue {
    value.and_then(|value| given(key, value))
}

fn list(key: &'static str, items: impl Iterator<Item = Value>) -> KeyValue {
    Some((key, Value::Array(items.collect())))
}

/// The same, but left out if it is empty.
fn list_if_any(key: &'static str, items: impl ExactSizeIterator<Item = Value>) -> KeyValue {
    if items.len() == 0 { None } else { list(key, items) }
}

fn table(entries: impl IntoIterator<Item = KeyValue>) -> Value {
    Value::Table(entries.into_iter().flatten().map(|(key, value)| (key.to_owned(), value)).collect())
}

fn types<'a>(all: impl Iterator<Item = &'a UnitType>) -> Value {
    Value::Table(all.map(|kind| (kind.name.clone(), kind.to_toml())).collect())
}

impl Rulebook {
    /// A rule file with every setting in force.
    pub fn to_toml(&self) -> Value {
        table([Some(("rules", self.rules.store())), given("battle", &self.model), Some(("types", types(self.types())))])
    }
}

impl Scenario {
    /// Loading this table gives the same scenario, and needs no other file.
    pub fn to_toml(&self) -> Value {
        table([
            given("format", &1_u8),
            given("name", &self.name),
            maybe("about", self.about.as_ref()),
            given("turns", &self.turns),
            Some(("rules", self.rules.store())),
            given("battle", &self.model),
            Some(("types", types(self.types.iter()))),
            Some(("field", self.field(&self.field))),
            list("army", self.armies.iter().map(|(_, army)| self.army(army))),
            list_if_any("victory", self.victories.iter().map(|row| self.victory(row))),
        ])
    }

    fn field(&self, field: &Field) -> Value {
        table([
            given("sectors", &field.sectors),
            given("depth", &field.depth),
            given("sector_width", &field.sector_width),
            list("place", field.places.iter().map(|place| self.place(place))),
            list_if_any("ground", field.ground.iter().map(|ground| self.ground(ground))),
        ])
    }

    fn ground(&self, Ground { name, sectors, bands, going }: &Ground) -> Value {
        let Going { cost, impassable, cover, room } = going;
        table([
            given("name", name),
            list("sectors", sectors.iter().map(|sector| self.field.sectors[usize::from(*sector)].store())),
            given("bands", bands),
            given("cost", cost),
            given("impassable", impassable),
            given("cover", cover),
            maybe("room", room.map(u32::from).as_ref()),
        ])
    }

    fn victory(&self, Victory { name, when, winner }: &Victory) -> Value {
        table([given("name", name), given("when", &when.text), given("winner", &self.armies[*winner].name)])
    }

    fn spot(&self, spot: Spot) -> [KeyValue; 2] {
        [given("sector", &self.field.sectors[usize::from(spot.sector)]), given("band", &spot.band)]
    }

    fn place(&self, place: &Place) -> Value {
        let [sector, band] = self.spot(place.spot);
        let holder = maybe("held_by", place.held_by.map(|side| &self.armies[side].name));
        table([
            given("name", &place.name),
            sector,
            band,
            given("cover", &place.cover),
            given("points", &place.points),
            holder,
            maybe("exit", place.exit.map(|side| &self.armies[side].name)),
        ])
    }

    fn army(&self, army: &Army) -> Value {
        table([
            given("name", &army.name),
            given("modifier", &army.modifier),
            Some(("plan", army.plan.document().to_toml())),
            Some(("strategy", army.strategy.document().to_toml())),
            Some(("cinc", self.cinc(&army.cinc, army))),
            list("brigade", army.brigades.iter().map(|brigade| self.brigade(brigade))),
        ])
    }

    fn cinc(&self, cinc: &Cinc, army: &Army) -> Value {
        let [sector, band] = if cinc.troops.is_none() { self.spot(cinc.spot) } else { [None, None] };
        let troops = maybe("troops", cinc.troops.map(|troops| &army.brigades[troops].name));
        let (runner_speed, aides) =
            (maybe("runner_speed", cinc.runner_speed.as_ref()), maybe("aides", cinc.aides.as_ref()));
        table([
            maybe("name", cinc.name.as_ref()),
            sector,
            band,
            given("speed", &cinc.speed),
            runner_speed,
            aides,
            troops,
            given("thinking", &cinc.mind.thinking),
            given("chooses", &cinc.mind.chooses),
            maybe("forgoes", cinc.mind.forgoes.as_ref()),
        ])
    }

    fn brigade(&self, brigade: &Brigade) -> Value {
        let man = |Appointment { name, recruit, modifier }: &Appointment| {
            let (rating, character) = (recruit.rating.as_ref(), recruit.character.as_ref());
            [
                given("brigadier", name),
                maybe("rating", rating),
                maybe("character", character),
                maybe("cut_to_cap", recruit.is_cut.then_some(&true)),
                given("modifier", modifier),
            ]
        };
        let units = list("units", brigade.units.chunk_by(|a, b| a == b).map(|alike| self.units(alike)));
        let entries = [given("name", &brigade.name)].into_iter().chain(brigade.brigadier.iter().flat_map(man));
        table(entries.chain(self.spot(brigade.spot)).chain([
            given("order", &brigade.order),
            maybe("arrives", brigade.arrives.map(|it| it.turn).as_ref()),
            maybe("arrives_on", brigade.arrives.and_then(|it| it.needs).as_ref()),
            maybe("objective", brigade.objective.map(|place| &self.field.places[place].name)),
            units,
        ]))
    }

    fn units(&self, alike: &[Unit]) -> Value {
        let Unit { kind, name, elite } = &alike[0];
        let count = given("count", &(alike.len() as u32));
        table([
            given("type", &self.types[*kind].name),
            count,
            maybe("name", name.as_ref()),
            maybe("elite", elite.as_ref()),
        ])
    }
}
