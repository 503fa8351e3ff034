//! Small battles, set up and told in a few words.
//!
//! The field has sectors `w`, `c` and `e`, 3 wide and 11 deep, and `c4` is a spot. Red has brigades A, B, C, D and
//! units r0, r1 and so on; Blue has X, Y, Z and b0, b1. Red's CinC starts at c0, with speed 3. Unless a scene says
//! otherwise it lasts one turn, no order changes, and every brigadier is Cautious and rated 3.

use std::collections::BTreeSet;

use super::Fought;
use super::referee::{Seen, judge};
use crate::battle::{BrigadeId, Event, Strike, UnitId};
use crate::dice::Luck;
use crate::engine::Engine;
use crate::rules::Side;
use crate::scenario::{Scenario, Spot, fixtures};

/// An enemy who takes no part.
pub const IDLE: &[&str] = &["e10 hold post"];

/// Enough for every face of a die and every lot to come up, so that no test rests on a lucky seed.
const BATTLES: u64 = 100;
const SECTORS: [&str; 3] = ["w", "c", "e"];
const ARMIES: [&str; 2] = ["Red", "Blue"];
const BRIGADES: [&[&str]; 2] = [&["A", "B", "C", "D"], &["X", "Y", "Z"]];

/// Three types that cannot hurt anyone: a post outlasts any scene, a reed wavers after 2 hits, and a straw routs at 1.
const STAGE: &str = r#"
turns = 1
rules = { rating_table = [3], character_table = ["cautious"] }
[field]
sectors = ["w", "c", "e"]
[types]
post = { based_on = "infantry", move = 0, range = 0, fire = 0, melee = 0, impetus = 0, hits = 100 }
reed = { based_on = "post", move = 1, hits = 4 }
straw = { based_on = "post", hits = 1 }
"#;

#[derive(Clone)]
pub struct Scene {
    text: String,
    sets: Vec<String>,
}

/// A brigade is its spot, its order and its units, as in `c2 hold cavalry infantry:4`. The 4 is an elite rating.
pub fn scene(red: &[&str], blue: &[&str]) -> Scene {
    let mut text = STAGE.to_owned();
    for (side, brigades) in [red, blue].into_iter().enumerate() {
        text += &format!("[[army]]\nname = '{}'\nplan = 'opening'\nstrategy = 'silent'\n", ARMIES[side]);
        for (index, brigade) in brigades.iter().enumerate() {
            let words: Vec<&str> = brigade.split(' ').collect();
            let unit = |word: &&str| match word.split_once(':') {
                Some((kind, elite)) => format!("{{ type = '{kind}', elite = {elite} }}"),
                None => format!("'{word}'"),
            };
            let (name, order, (sector, band)) = (BRIGADES[side][index], words[1], words[0].split_at(1));
            let units = words[2..].iter().map(unit).collect::<Vec<_>>().join(", ");
            text += &format!("[[army.brigade]]\nname = '{name}'\nsector = '{sector}'\nband = {band}\n");
            text += &format!("order = '{order}'\nunits = [{units}]\n");
        }
    }
    Scene { text, sets: Vec::new() }
}

/// A plan or a strategy in place: `key` takes the value of the first condition that holds, or else the `last`.
fn rule_list(key: &str, rules: &[(&str, &str)], last: &str) -> String {
    let rules: String =
        rules.iter().map(|(when, then)| format!("{{ when = \"{when}\", {key} = '{then}' }}, ")).collect();
    format!("{{ rule = [{rules}{{ {key} = '{last}' }}] }}")
}

pub fn plan(rules: &[(&str, &str)], last: &str) -> String {
    rule_list("want", rules, last)
}

pub fn strategy(rules: &[(&str, &str)], last: &str) -> String {
    rule_list("do", rules, last)
}

impl Scene {
    /// As after `--set`.
    pub fn set(&self, sets: &[&str]) -> Self {
        let mut scene = self.clone();
        scene.sets.extend(sets.iter().map(ToString::to_string));
        scene
    }

    pub fn turns(&self, turns: u8) -> Self {
        self.set(&[&format!("turns={turns}")])
    }

    /// Red's plan and strategy.
    pub fn led(&self, plan: &str, strategy: &str) -> Self {
        self.set(&[&format!("army.1.plan={plan}"), &format!("army.1.strategy={strategy}")])
    }

    /// Adds a place that is named for its spot, with further `keys` in TOML.
    pub fn place(&self, spot: &str, keys: &[&str]) -> Self {
        let ((sector, band), keys) = (spot.split_at(1), keys.join("\n"));
        let place = format!("[[field.place]]\nname = '{spot}'\nsector = '{sector}'\nband = {band}\n{keys}\n");
        Self { text: self.text.clone() + &place, sets: self.sets.clone() }
    }

    /// Adds ground, with its `keys` in TOML.
    pub fn ground(&self, keys: &[&str]) -> Self {
        self.with_row("field.ground", keys)
    }

    pub fn victory(&self, winner: &str, when: &str) -> Self {
        self.with_row("victory", &[&format!("winner = '{winner}'"), &format!("when = \"{when}\"")])
    }

    fn with_row(&self, list: &str, keys: &[&str]) -> Self {
        let row = format!("[[{list}]]\nname = 'row {}'\n{}\n", self.text.len(), keys.join("\n"));
        Self { text: self.text.clone() + &row, sets: self.sets.clone() }
    }

    /// Every runner's roll passes.
    pub fn obedient(&self) -> Self {
        self.set(&["rules.auto_obey=6", "rules.auto_fail=0", "rules.coward_assault=0"])
    }

    /// Every runner's roll fails, and all brigadiers have this `character`.
    pub fn willful(&self, character: &str) -> Self {
        let table = format!("rules.character_table=['{character}']");
        self.set(&["rules.auto_obey=0", "rules.auto_fail=6", "rules.coward_assault=0", &table])
    }

    /// Every die hits, and every unit stands.
    pub fn without_luck(&self) -> Self {
        self.set(&["battle.easiest_hit=1", "battle.hardest_hit=1", "battle.morale=1"])
    }

    pub fn scenario(&self) -> Scenario {
        fixtures::text(&self.text, &self.sets.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn battles(&self) -> Vec<Fought> {
        let scenario = self.scenario();
        let mut engine = Engine::new(&scenario);
        let fight = |number| Fought::by(&mut engine, &scenario, Luck::seeded(1).battle(number));
        let battles: Vec<Fought> = (1..=BATTLES).map(fight).collect();
        battles.iter().for_each(|battle| judge(&scenario, battle, &mut Seen::default()));
        battles
    }

    /// The faces that `read` finds in any battle.
    pub fn faces(&self, read: impl Fn(Event) -> Option<i16>) -> Vec<i16> {
        let events = self.battles().into_iter().flat_map(|battle| battle.events);
        events.filter_map(read).collect::<BTreeSet<i16>>().into_iter().collect()
    }

    /// The different stories that the battles tell, in lines that begin with one of `topics`, such as `send|roll A`.
    pub fn stories(&self, topics: &str) -> BTreeSet<Vec<String>> {
        let story = |battle: &Fought| {
            let lines = lines(battle).into_iter();
            let lines = lines.filter(|(_, line)| topics.split('|').any(|topic| line.starts_with(topic)));
            lines.map(|(turn, line)| format!("{turn} {line}")).collect()
        };
        self.battles().iter().map(story).collect()
    }

    /// Whatever the dice, this is the story. Each line starts with its turn.
    #[track_caller]
    pub fn tells(&self, topics: &str, story: &[&str]) {
        self.tells_each(topics, &[story]);
    }

    /// Each of these stories happens, and no other.
    #[track_caller]
    pub fn tells_each(&self, topics: &str, stories: &[&[&str]]) {
        let stories = stories.iter().map(|story| story.iter().map(ToString::to_string).collect()).collect();
        assert_eq!(self.stories(topics), stories, "with {:?}", self.sets);
    }
}

fn lines(battle: &Fought) -> Vec<(u8, String)> {
    let (mut turn, mut lines) = (0, Vec::new());
    for event in &battle.events {
        if let Event::Turn(next) = event {
            turn = *next;
        }
        lines.extend(line(*event).map(|line| (turn, line)));
    }
    let (outcome, [red, blue]) = (battle.outcome, battle.outcome.points.0);
    lines.push((turn, format!("end {} {red}:{blue} {}", outcome.ending, outcome.winner.map_or("draw", army))));
    lines
}

fn army(side: Side) -> &'static str {
    ARMIES[side as usize]
}

/// `c4+` is c4 with a crossing begun, and `2d5` is two dice that need a 5.
fn line(event: Event) -> Option<String> {
    let name = |brigade: BrigadeId| BRIGADES[brigade.side as usize][brigade.index];
    let tag = |unit: UnitId| format!("{}{}", ["r", "b"][unit.side as usize], unit.index);
    let at = |spot: Spot, crossing: bool| {
        format!("{}{}{}", SECTORS[usize::from(spot.sector)], spot.band, if crossing { "+" } else { "" })
    };
    let dice = |Strike { unit, target, dice, need, .. }| format!("{} {} {dice}d{need}", tag(unit), tag(target));
    Some(match event {
        Event::Want { brigade, wanted, .. } => format!("want {} {wanted}", name(brigade)),
        Event::Decree { brigade, order } => format!("decree {} {order}", name(brigade)),
        Event::Ride { toward, to, crossing, .. } => format!("ride {} {}", name(toward), at(to, crossing)),
        Event::DelayEnds { brigade, order } => format!("adopt {} {order}", name(brigade)),
        Event::Visit { brigade, order, .. } => format!("visit {} {order}", name(brigade)),
        Event::Dispatch { brigade, order, journey, .. } => format!("send {} {order} {journey}", name(brigade)),
        Event::Dismiss { brigade, why, .. } => format!("dismiss {} {why}", name(brigade)),
        Event::Roll { brigade, sent, reception, .. } => format!("roll {} {sent}>{}", name(brigade), reception.conduct),
        Event::EliteRoll { unit, follows_order, .. } => {
            format!("elite {} {}", tag(unit), if follows_order { "passes" } else { "fails" })
        }
        Event::Stance { brigade, conduct, .. } => format!("stance {} {conduct}", name(brigade)),
        Event::Move { unit, gait, to, crossing, .. } => format!("move {} {gait} {}", tag(unit), at(to, crossing)),
        Event::Charge { unit, target } => format!("charge {} {}", tag(unit), tag(target)),
        Event::Fire { strike, .. } => format!("fire {}", dice(strike)),
        Event::Melee(strike) => format!("melee {}", dice(strike)),
        Event::Waver(unit) => format!("waver {}", tag(unit)),
        Event::Morale { unit, stands, .. } => {
            format!("morale {} {}", tag(unit), if stands { "passes" } else { "fails" })
        }
        Event::Rout { unit, cause, .. } => format!("rout {} {cause}", tag(unit)),
        Event::BrigadeBreaks(brigade) => format!("break {}", name(brigade)),
        Event::Take { side, .. } => format!("take {}", army(side)),
        Event::Due { brigade, comes, .. } => format!("due {} {}", name(brigade), if comes { "comes" } else { "waits" }),
        Event::Arrive { unit, spot } => format!("arrive {} {}", tag(unit), at(spot, false)),
        Event::Exit { unit, .. } => format!("exit {}", tag(unit)),
        Event::BrigadeGone(brigade) => format!("gone {}", name(brigade)),
        Event::Victory(row) => format!("victory {row}"),
        Event::ArmyGone(_) => return None,
        Event::Turn(_) | Event::Initiative(_) | Event::ArmyBreaks(_) | Event::Adjust { .. } => return None,
        Event::Reason(_) | Event::RetreatEnds(_) | Event::BrigadierAt { .. } | Event::CincAt { .. } => return None,
    })
}
