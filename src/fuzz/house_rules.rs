//! The readers of a designer's dice and tables.

use num_traits::One;

use super::{accepted, fight, ridge, sound, tree};
use crate::campaign::Campaign;
use crate::dice::{Luck, Pool};
use crate::odds::Fraction;
use crate::report::{self, Format};
use crate::scenario::Draft;
use crate::source::{Context, file_text};
use crate::study::campaign::Campaigns;
use crate::study::odds::Odds;
use crate::trials::Amount;

pub(super) fn dice(bytes: &[u8]) {
    let Some(pool) = accepted(Pool::parse(&String::from_utf8_lossy(bytes))) else { return };
    assert_eq!(pool.totals().iter().map(|(_, ways)| ways).sum::<u128>(), pool.ways());
    assert_eq!(Pool::parse(&pool.to_string()).unwrap().totals(), pool.totals());
    let throw = pool.throw(Luck::seeded(bytes.len() as u64));
    let faces = pool.shown(throw);
    assert!(faces.len() == usize::from(pool.count()) && faces.iter().all(|face| pool.faces().contains(face)));
    assert_eq!(pool.total_of(&faces), throw.total);
}

/// A rule file: its exact odds, a battle and a campaign.
pub(super) fn rules(bytes: &[u8]) {
    let Some(file) = accepted(tree(&String::from_utf8_lossy(bytes))) else { return };
    let laid_over = |mut draft: Draft| {
        draft.lay_rules(&file);
        draft
    };
    let Some(rulebook) = accepted(laid_over(Draft::rules_alone()).rulebook()) else { return };
    assert!(!report::check::rulebook("fuzz", &rulebook).render(Format::Markdown).is_empty());
    let rules = &rulebook.rules;
    let men = rules.men().take(rules.characters.count()).collect();
    let odds = Odds { rules, men, orders: rules.orders(), given: &[], journey: Some(2), turns: 4 };
    if let Some(result) = accepted(odds.work_out(&Context::default())) {
        for case in &result.cases {
            assert!(case.upshots.iter().map(|(_, chance)| chance).sum::<Fraction>().is_one());
            assert_eq!(case.passed, case.throws.chance(|total| total.response.passes()));
        }
        assert!(!report::odds::report(&result).render(Format::Json).is_empty());
    }
    let Some(scenario) = accepted(laid_over(ridge()).scenario()) else { return };
    fight(&scenario);
    let source = crate::source::Source::built_in("fuzz.toml", &file_text(&scenario.to_toml()));
    let campaign = sound(Campaign::parse(&source, "fuzz".to_owned(), Some(3), &Default::default()));
    let study = Campaigns { campaign: &campaign, seed: 1, amount: Amount::Count(1) };
    super::TRIALS.with(|trials| study.fight(trials).map(drop)).unwrap();
}
