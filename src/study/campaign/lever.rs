//! Rulings that would make brigadiers learn faster.

use crate::campaign::Campaign;
use crate::rules::{Disobeyed, Routed, Rules, Switches};

/// How much easier the improving roll is made.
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
    /// The rules as they stand, each change that is not in force yet, and all of those together.
    pub fn all(campaign: &Campaign) -> Vec<Self> {
        let standing =
            Self { sets: Vec::new(), rules: campaign.scenarios().map(|scenario| scenario.rules.clone()).collect() };
        let easier = (campaign.rules().rise_modifier - EASIER).max(-20);
        let changes: [(String, RuleEdit<'_>); 3] = [
            (format!("rules.routed={}", Routed::AnyUnit), &|rules| rules.routed = Routed::AnyUnit),
            (format!("rules.disobeyed={}", Disobeyed::FailedRoll), &|rules| rules.disobeyed = Disobeyed::FailedRoll),
            (format!("rules.rise_modifier={easier}"), &|rules| rules.rise_modifier = easier),
        ];
        let (mut levers, mut together) = (vec![standing.clone()], standing.clone());
        for (set, change) in changes {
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
