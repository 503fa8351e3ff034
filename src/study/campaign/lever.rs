//! Rulings that might make brigadiers learn faster.

use crate::campaign::Campaign;
use crate::formula::Fact;
use crate::rules::{Career, Deeds, Disobeyed, Fate, Routed, Row, Rules, Switches};

/// How much easier a roll to rise is made.
const EASIER: i8 = 2;

type RuleEdit<'a> = &'a dyn Fn(&mut Switches);

/// Other career rules, to be applied to the battles that were fought.
#[derive(Clone, Debug)]
pub struct Lever {
    /// Each is `KEY=VALUE`. The first lever has none: it is the rules as they stand.
    pub sets: Vec<String>,
    /// The changed rules, for each engagement.
    pub rules: Vec<Rules>,
}

impl Lever {
    /// The rules as they stand, each change that is not in force yet and that some row would feel, and all of those together.
    pub fn all(campaign: &Campaign) -> Vec<Self> {
        let standing =
            Self { sets: Vec::new(), rules: campaign.scenarios().map(|scenario| scenario.rules.clone()).collect() };
        let easier = easier_modifier(campaign);
        let changes: [(&str, String, Fact, RuleEdit<'_>); 3] = [
            ("routed", Routed::AnyUnit.to_string(), Fact::Routed, &|rules| rules.routed = Routed::AnyUnit),
            ("disobeyed", Disobeyed::FailedRoll.to_string(), Fact::Disobeyed, &|rules| {
                rules.disobeyed = Disobeyed::FailedRoll;
            }),
            ("rise_modifier", easier.to_string(), Fact::Roll, &|rules| rules.rise_modifier = easier),
        ];
        let (mut levers, mut together) = (vec![standing.clone()], standing.clone());
        for (key, value, fact, change) in changes {
            if !standing.rules.iter().any(|rules| bears_on_rising(rules, key, fact)) {
                continue;
            }
            let set = format!("rules.{key}={value}");
            let pull = |lever: &mut Self| {
                lever.sets.push(set.clone());
                for rules in &mut lever.rules {
                    let mut switches = rules.switches().clone();
                    change(&mut switches);
                    rules.set_career_switches(&switches);
                }
            };
            let mut lever = standing.clone();
            pull(&mut lever);
            if lever.rules != standing.rules {
                levers.push(lever);
                pull(&mut together);
            }
        }
        levers.extend((together.sets.len() > 1).then_some(together));
        levers
    }
}

fn rising_rows(rules: &Rules) -> impl Iterator<Item = &Row<Career>> {
    rules.careers.iter().filter(|row| row.then.fate == Fate::Rises)
}

/// Whether a row that raises a rating feels the switch `key`, which decides this `fact`.
fn bears_on_rising(rules: &Rules, key: &str, fact: Fact) -> bool {
    let is_it = |other| other == fact;
    let rolls_on_it = |row: &Row<Career>| row.then.passes.as_ref().is_some_and(|passes| passes.meaning.reads(&is_it));
    rules.idle_switches().iter().all(|idle| idle.key != key)
        && rising_rows(rules).any(|row| row.reads(&is_it) || rolls_on_it(row))
}

/// The author's roll must be low, but a designer's may have to be high. So both ways are tried, on the exact odds.
fn easier_modifier(campaign: &Campaign) -> i8 {
    let mut all = campaign.scenarios().map(|scenario| &scenario.rules);
    let rules = all.find(|rules| bears_on_rising(rules, "rise_modifier", Fact::Roll)).unwrap_or(campaign.rules());
    let [lower, higher] = [-EASIER, EASIER].map(|step| (rules.rise_modifier + step).clamp(-20, 20));
    if ease(rules, higher) > ease(rules, lower) { higher } else { lower }
}

/// The chances of passing under this `rise_modifier`, summed over the rows that raise a rating and over all men.
fn ease(rules: &Rules, rise_modifier: i8) -> f64 {
    let mut eased = rules.clone();
    eased.set_career_switches(&Switches { rise_modifier, ..rules.switches().clone() });
    // A roll may also ask what he did, so each man tries it having done nothing, and everything.
    let deeds = [false, true].map(|did| Deeds {
        disobeyed: did,
        was_routed: did,
        routed_enemy: did,
        won: did,
        lost: did,
        served: 1,
    });
    let chance = |career: &Career, man, deeds| {
        let passing = career.dice.totals().iter().filter(|(total, _)| career.is_passed(*total, man, deeds, &eased));
        passing.map(|(_, ways)| ways).sum::<u128>() as f64 / career.dice.ways() as f64
    };
    let tries = rising_rows(rules).flat_map(|row| rules.men().map(move |man| (&row.then, man)));
    tries.flat_map(|(career, man)| deeds.map(|deeds| chance(career, man, deeds))).sum()
}
