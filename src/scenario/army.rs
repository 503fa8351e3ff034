//! An army: its CinC, its brigades and their units.

use std::sync::Arc;

use super::field_reader::FieldReader;
use super::posting::{self, Posting, Schedule};
use super::references::{find, has_all_names, refuse_duplicates};
use super::rulebook::narrow_rating;
use super::{CincOption, MOST_UNITS, Mind, RosterMan, Spot, made_up_name};
use crate::doctrine::{LoadCache, Plan, Strategy};
use crate::formula::Names;
use crate::rules::{BySide, Character, Order, Rating, Recruit, Rules, Side};
use crate::source::{Argument, Context, Node, Problem, Problems, last_stated, position_of, suggest};

/// The keys of a brigade that describe its brigadier.
const PERSONAL: [&str; 5] = ["brigadier", "rating", "character", "cut_to_cap", "modifier"];
const BANDS_FROM_BASELINE: u8 = 2;

#[derive(Clone, Debug)]
pub struct Army {
    pub name: String,
    pub modifier: i8,
    pub plan: Plan,
    pub strategy: Strategy,
    pub cinc: Cinc,
    pub brigades: Vec<Brigade>,
}

#[derive(Clone, Debug)]
pub struct Cinc {
    pub name: Option<String>,
    pub spot: Spot,
    pub speed: u8,
    /// `None` if his runners ride as fast as he does.
    pub runner_speed: Option<u8>,
    /// The most runners that he can have out at once, if there is a limit.
    pub aides: Option<u8>,
    /// The brigade that the CinC leads in person.
    pub troops: Option<usize>,
    pub mind: Mind,
}

#[derive(Clone, Debug)]
pub struct Brigade {
    pub name: String,
    /// `None` for the CinC's personal troops.
    pub brigadier: Option<Appointment>,
    pub spot: Spot,
    pub order: Order,
    /// `None` if it starts on the field.
    pub arrives: Option<Schedule>,
    /// The position of the place for which its units head.
    pub objective: Option<usize>,
    pub units: Vec<Unit>,
}

/// The man at the head of a brigade.
#[derive(Clone, Debug)]
pub struct Appointment {
    pub name: String,
    pub recruit: Recruit,
    pub modifier: i8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    /// The position of the unit's type among the scenario's types.
    pub kind: usize,
    pub name: Option<String>,
    pub elite: Option<Rating>,
}

impl Cinc {
    pub fn speed_of_runners(&self) -> u8 {
        self.runner_speed.unwrap_or(self.speed)
    }
}

impl Army {
    /// The brigadiers, each with the position of his brigade.
    pub fn brigadiers(&self) -> impl Iterator<Item = (usize, &Appointment)> {
        self.brigades.iter().enumerate().filter_map(|(index, brigade)| Some((index, brigade.brigadier.as_ref()?)))
    }

    /// Whether a brigade does as its CinC wants at once, with no delivery.
    pub fn is_ordered_directly(&self, brigade: usize) -> bool {
        self.cinc.troops == Some(brigade) || self.strategy.is_perfect()
    }

    pub fn unit_count(&self) -> usize {
        self.brigades.iter().map(|brigade| brigade.units.len()).sum()
    }
}

/// Reads an `[[army]]` table, and checks it against the rest of the scenario.
pub(super) struct ArmyReader<'a> {
    pub field_reader: &'a FieldReader<'a>,
    pub rules: &'a Rules,
    pub plans: &'a LoadCache<Plan>,
    pub strategies: &'a LoadCache<Strategy>,
    /// Whether the caps on ratings and the character table were read without a problem.
    pub rules_are_sound: bool,
    /// `None` if some could not be read.
    pub type_names: Option<&'a [String]>,
    pub men: &'a [RosterMan],
    /// `None` if it could not be read.
    pub last_turn: Option<u8>,
}

impl ArmyReader<'_> {
    /// `starts` collects each brigade's spot and name, even if the army is refused, so that the enemy can be checked
    /// against them.
    pub fn army(
        &self,
        node: &Node,
        side: Side,
        starts: &mut BySide<Vec<(Spot, String)>>,
        problems: &mut Problems,
    ) -> Option<Army> {
        let (name, nodes) = (node.read::<String>("name"), node.list("brigade"));
        if nodes.is_empty() {
            return None;
        }
        let brigade_names = brigade_names(nodes, problems);
        let knows_brigades = has_all_names(node, "brigade");
        let stated_troops = node.get("cinc")?.stated("troops").filter(|_| knows_brigades);
        let troops = stated_troops.map(|name| find(name, &brigade_names, "brigade", problems));
        let is_within_limit = count_units(node, problems);

        let led = || nodes.iter().enumerate().filter(|(index, _)| troops != Some(Some(*index))).map(|(_, node)| node);
        refuse_duplicates(led().filter_map(|node| node.stated("brigadier")), "brigadiers of one army", problems);
        let mut taken: Vec<String> = led().filter_map(|node| node.read("brigadier")).collect();
        let mut brigades = Vec::new();
        for (index, (node, brigade)) in nodes.iter().zip(&brigade_names).enumerate() {
            let brigadier = if troops == Some(Some(index)) {
                refuse_brigadier(node, brigade, stated_troops, problems);
                None
            } else {
                let man = node.read("brigadier");
                let man = man.unwrap_or_else(|| made_up_name(name.as_deref().unwrap_or_default(), brigade, &taken));
                taken.push(man.clone());
                narrow_rating(node, self.rules_are_sound.then_some(self.rules), problems);
                let posted = RosterMan::lay(self.men, name.as_deref().unwrap_or_default(), &man, node);
                // A slip in the scenario is told even where a roster covers it.
                if posted.is_some() {
                    self.check_character(node, problems);
                }
                let recruit = self.recruit(posted.as_ref().unwrap_or(node), problems);
                Some(Appointment { name: man, recruit, modifier: node.read("modifier").unwrap_or(0) })
            };
            brigades.push(
                self.brigade(node, (side, index), brigade, is_within_limit, starts, problems)
                    .map(|it| Brigade { brigadier, ..it }),
            );
        }

        let troops = troops.flatten().map(|index| (index, &nodes[index]));
        let cinc = self.cinc(node.get("cinc")?, side, troops, &brigades, problems);
        self.check_postings(nodes, &brigades, cinc.as_ref(), problems);
        let places = self.field_reader.place_names();
        let names = Names { brigades: &brigade_names, sectors: &self.field_reader.field.sectors, places: &places };
        let names = (knows_brigades && self.field_reader.has_all_names()).then_some(names);
        // A refused plan is replaced by the default, which its `plan_params` would not fit, so they are left out.
        let params = |of, key| node.get(key).filter(|_| node.is_sound(&[of]));
        let plan = self.plans.load(node.get("plan")?, params("plan", "plan_params"), self.rules, names, problems);
        let strategy = self.strategies.load(
            node.get("strategy")?,
            params("strategy", "strategy_params"),
            self.rules,
            names,
            problems,
        );
        let brigades = brigades.into_iter().collect::<Option<_>>()?;
        Some(Army {
            name: name?,
            modifier: node.read("modifier")?,
            plan: plan?,
            strategy: strategy?,
            cinc: cinc?,
            brigades,
        })
    }

    /// A brigade without its brigadier. `is_within_limit` says whether the army's units may be made.
    fn brigade(
        &self,
        node: &Node,
        (side, position): (Side, usize),
        name: &str,
        is_within_limit: bool,
        starts: &mut BySide<Vec<(Spot, String)>>,
        problems: &mut Problems,
    ) -> Option<Brigade> {
        let spot = self.field_reader.spot(node, &format!("`{name}`"), self.deployment(side, position), problems);
        let arrives = Schedule::read(node, self.last_turn, problems);
        if let Some(spot) = spot.filter(|_| arrives.is_none()) {
            if let Some((_, enemy)) = starts[side.enemy()].iter().find(|(held, _)| *held == spot) {
                let cause = format!("`{name}` starts in the same sector and band as the enemy's `{enemy}`");
                let fix = "move one of them: enemies never share a spot, and bands count from the first army's edge \
                           for both armies";
                problems.add(node.origin_of("band"), cause, fix);
            }
            starts[side].push((spot, name.to_owned()));
        }
        self.rules.withdraw.check_key::<Order>(node, "order", problems);
        let objective = posting::objective(node, spot, self.field_reader, problems);
        let units = if is_within_limit { self.units(node, problems) } else { None };
        let (name, order) = (name.to_owned(), node.read("order")?);
        Some(Brigade { name, brigadier: None, spot: spot?, order, arrives, objective, units: units? })
    }

    /// Checks the brigades that could be read against the ground.
    fn check_postings(
        &self,
        nodes: &[Node],
        brigades: &[Option<Brigade>],
        cinc: Option<&Cinc>,
        problems: &mut Problems,
    ) {
        let read = nodes.iter().zip(brigades).filter_map(|(node, brigade)| Some((node, brigade.as_ref()?)));
        let postings = Vec::from_iter(read.map(|(node, Brigade { name, spot, arrives, units, .. })| Posting {
            node,
            name,
            spot: *spot,
            units: units.len(),
            is_late: arrives.is_some(),
        }));
        posting::refuse_crowds(&self.field_reader.field, &postings, problems);
        cinc.inspect(|cinc| posting::refuse_cut_off(&self.field_reader.field, cinc.spot, &postings, problems));
    }

    fn deployment(&self, side: Side, position: usize) -> Spot {
        let field = &self.field_reader.field;
        // On a shallow field the armies stay in their own halves.
        let bands = BANDS_FROM_BASELINE.min(field.depth / 2 - 1);
        Spot { sector: field.default_sector(position), band: field.band_from_baseline(side, bands) }
    }

    /// `troops` is the position and the table of the brigade that he leads in person.
    fn cinc(
        &self,
        node: &Node,
        side: Side,
        troops: Option<(usize, &Node)>,
        brigades: &[Option<Brigade>],
        problems: &mut Problems,
    ) -> Option<Cinc> {
        self.rules.withdraw.check_key::<CincOption>(node, "forgoes", problems);
        let field = &self.field_reader.field;
        let home = match troops {
            Some((index, _)) => brigades[index].as_ref()?.spot,
            None => Spot { sector: field.default_sector(0), band: field.band_from_baseline(side, 0) },
        };
        let mut spot = self.field_reader.spot(node, "the CinC", home, problems)?;
        if let Some((_, brigade)) = troops {
            if let Some(late) = brigade.stated("arrives").or(brigade.stated("arrives_on")) {
                let cause = "the CinC's personal troops cannot arrive late, since he starts with them";
                problems.add(&late.origin, cause, "remove this, or the CinC's `troops`");
            }
            for (key, is_apart) in [("band", spot.band != home.band), ("sector", spot.sector != home.sector)] {
                let changes = [node.stated("troops"), brigade.stated(key)];
                if let Some(stated) = node.stated(key).filter(|stated| is_apart && !gives_way(stated, &changes)) {
                    let cause = "this CinC has personal troops, and must start where they do";
                    problems.add(&stated.origin, cause, "leave out his `sector` and `band`, or move his troops");
                    break;
                }
            }
            spot = home;
        }
        let (troops, runner_speed, aides) =
            (troops.map(|(index, _)| index), node.read("runner_speed"), node.read("aides"));
        let (name, mind) = (node.read("name"), Mind::read(node)?);
        Some(Cinc { name, spot, speed: node.read("speed")?, runner_speed, aides, troops, mind })
    }

    /// Whether a brigadier's character is sound, or not stated.
    fn check_character(&self, node: &Node, problems: &mut Problems) -> bool {
        let Some(Err(unknown)) = node.read("character").map(|it| self.rules.characters.check(it)) else { return true };
        if self.rules_are_sound {
            problems.push(unknown.at(node.origin_of("character")));
        }
        false
    }

    fn recruit(&self, node: &Node, problems: &mut Problems) -> Recruit {
        if !self.check_character(node, problems) {
            return Recruit::default();
        }
        let character: Option<Character> = node.read("character");
        let cap = character.map_or(self.rules.max_rating, |character| character.cap(self.rules));
        let is_cut = ["rating", "character"].iter().any(|key| node.get(key).is_some_and(Node::is_wildcard));
        let is_cut = is_cut || node.read("cut_to_cap") == Some(true);
        let rating = node.read::<Rating>("rating").map(|rating| if is_cut { rating.min(cap) } else { rating });
        let recruit = Recruit { rating, character, is_cut: is_cut && rating.is_some() && character.is_none() };
        if self.rules_are_sound && node.is_sound(&["character"]) {
            let origin = last_stated(node, &["rating", "character"]);
            problems.note(recruit.check(self.rules).map_err(|problem| problem.at(origin)));
        }
        recruit
    }

    fn units(&self, brigade: &Node, problems: &mut Problems) -> Option<Vec<Unit>> {
        let mut group = |node: &Node| {
            let name = node
                .read::<String>("type")
                .filter(|name| position_of(name, self.type_names.unwrap_or_default()).is_none());
            if let Some((count, kind)) = name.as_ref().and_then(|name| name.split_once(' '))
                && count.parse::<u32>().is_ok()
            {
                let fix = format!("write {{ type = \"{kind}\", count = {count} }}");
                problems.add(node.origin_of("type"), "a count cannot be part of a unit's type", fix);
                return None;
            }
            let (given, known) = (node.get("type").filter(|_| !problems.is_full())?, self.type_names?);
            if let Some(name) = name {
                problems.push(unknown_type(&name, known, &given.origin.source.context).at(&given.origin));
            }
            let kind = position_of(given.text()?, known)?;
            let unit = Unit { kind, name: node.read("name"), elite: node.read("elite") };
            Some(vec![unit; node.read::<u32>("count")? as usize])
        };
        let groups: Vec<Option<Vec<Unit>>> = brigade.list("units").iter().map(&mut group).collect();
        groups.into_iter().collect::<Option<Vec<_>>>().map(|groups| groups.concat())
    }
}

fn unknown_type(name: &str, known: &[String], context: &Context) -> Problem {
    let is_bare = name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    let key = if is_bare { name.to_owned() } else { toml::Value::from(name).to_string() };
    let others = suggest(name, known);
    let joint = if others.ends_with('?') { " If not," } else { "; or" };
    let rules = context.name(Argument::Rules);
    let fix = format!("{others}{joint} define it under [types.{key}], or give {rules} a rule file that does");
    Problem::new(format!("there is no unit type `{name}`"), fix)
}

fn brigade_names(brigades: &[Node], problems: &mut Problems) -> Vec<String> {
    refuse_duplicates(brigades.iter().filter_map(|node| node.stated("name")), "brigades of one army", problems);
    let mut names: Vec<String> = brigades.iter().map(|node| node.read("name").unwrap_or_default()).collect();
    for index in 0..names.len() {
        let mut number = index + 1;
        while names[index].is_empty() {
            let name = format!("Brigade {number}");
            if position_of(&name, &names).is_none() {
                names[index] = name;
            }
            number += 1;
        }
    }
    names
}

/// Counts before any unit is made, so that a huge army is refused at once.
fn count_units(army: &Node, problems: &mut Problems) -> bool {
    let groups = || army.list("brigade").iter().flat_map(|brigade| brigade.list("units"));
    let count = |group: &Node| group.read::<u32>("count").unwrap_or(0) as usize;
    let mut so_far = 0;
    for group in groups() {
        so_far += count(group);
        if so_far > MOST_UNITS {
            let total: usize = groups().map(count).sum();
            let cause = format!("with these, the army is over the limit of {MOST_UNITS} units: it has {total} in all");
            problems.add(group.origin_of("count"), cause, "let each unit stand for more men");
            return false;
        }
    }
    true
}

fn refuse_brigadier(node: &Node, brigade: &str, troops: Option<&Node>, problems: &mut Problems) {
    for (key, stated) in PERSONAL.iter().filter_map(|key| Some((key, node.stated(key)?))) {
        if !gives_way(stated, &[troops]) {
            let cause = format!("`{brigade}` is the CinC's personal troops, and has no brigadier");
            let fix = if stated.origin.source.is_flag {
                "leave out this change, or make it to another brigade".to_owned()
            } else {
                format!("remove its `{key}`, or the CinC's `troops`")
            };
            problems.add(&stated.origin, cause, fix);
        }
    }
}

/// Whether a `stated` value is dropped, and not refused, where it contradicts `others`. A value given through `*` is.
/// So is a file's value that a change from outside the file contradicts, since a change has no way to remove it.
fn gives_way(stated: &Node, others: &[Option<&Node>]) -> bool {
    let source = &stated.origin.source;
    let is_outside = |other: &&Node| !Arc::ptr_eq(&other.origin.source, source);
    stated.is_wildcard() || !source.is_flag && others.iter().flatten().any(is_outside)
}
