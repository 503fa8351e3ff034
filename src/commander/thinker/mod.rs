//! The commander who thinks ahead. docs/thinking.md describes his method.
//!
//! He keeps `Intentions`, which overrule his scripts. Each turn he has some `ideas` for changing them, plays each to the
//! end in his `imagination`, and lets them `race` for his limited thinking. He adopts the winner if it beats carrying on.

mod ideas;
mod imagination;
mod onlooker;
mod race;

pub use imagination::play_unseen;
pub use onlooker::TurnReview;

use super::intentions::Intentions;
use super::{Commander, Interrupt, Script};
use crate::battle::{Orders, Reason, View};
use crate::dice::{Luck, Purpose};
use crate::rules::{BySide, Side};
use crate::scenario::{Mind, Scenario};
use ideas::Shortlist;
use imagination::Imagination;
use race::Finalist;

/// With more thinking than this, he does better to make several changes in a turn than to weigh one more finely.
const THINKING_FOR_ONE_CHANGE: u32 = 500;
const MOST_CHANGES: u32 = 4;

pub struct Thinker<'a> {
    mind: Mind,
    /// His own scripts, and the enemy's as his best guess at what the enemy will do.
    scripts: BySide<Script<'a>>,
    intentions: Intentions,
    /// What he would have done in this turn, had his choice been closed to him.
    next_best: Option<Intentions>,
    /// How many turns the battles that he last imagined had to go. `None` before he has imagined any.
    turns_to_go: Option<f64>,
    reasons: Vec<Reason>,
    interrupt: Interrupt,
}

impl<'a> Thinker<'a> {
    pub fn new(scenario: &'a Scenario, side: Side) -> Self {
        let (mind, scripts) = (scenario.mind(side), BySide::new(|side| Script::new(scenario, side)));
        let (intentions, interrupt) = (Intentions::new(mind.forgoes), Interrupt::default());
        Self { mind, scripts, intentions, next_best: None, turns_to_go: None, reasons: Vec::new(), interrupt }
    }

    /// The same man with this much `thinking`, whatever the scenario gives him.
    pub fn thinking(mut self, thinking: u32) -> Self {
        self.mind.thinking = thinking;
        self
    }

    /// Where he now means to depart from his scripts.
    pub fn intentions(&self) -> Intentions {
        self.intentions
    }

    /// He stops thinking once `interrupt` is raised.
    pub fn heed(&mut self, interrupt: &Interrupt) {
        self.interrupt = interrupt.clone();
    }

    /// Makes him ready for a new battle.
    pub fn forget(&mut self) {
        (self.intentions, self.turns_to_go) = (Intentions::new(self.mind.forgoes), None);
    }

    /// Those of his last decision.
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }

    /// The battles that he imagines in this turn. His first plan gets all that he has. After that, long battles are dear
    /// and change his mind less often, so he imagines no more turns than if each lasted a third of the scenario.
    fn allowance(&self, scenario: &Scenario) -> u32 {
        let share = self.turns_to_go.map_or(1.0, |turns| f64::from(scenario.turns) / 3.0 / (turns - 1.0).max(1.0));
        (f64::from(self.mind.thinking) * share.min(1.0)) as u32
    }

    fn think<const W: usize>(&mut self, view: &View<'_, W>, luck: Luck) {
        let imagined = luck.of(Purpose::Imagination).nth(view.turn().into());
        let mut imagination = Imagination::new(view, &self.scripts, imagined);
        let changes = (self.mind.thinking / THINKING_FOR_ONE_CHANGE).clamp(1, MOST_CHANGES);
        let battles = self.allowance(view.setup().scenario) / changes;
        for dice in (0..changes).map(|change| imagined.nth(change.into())) {
            let shortlist = Shortlist { view, script: &self.scripts[view.side()], luck, standing: &self.intentions };
            let rivals = shortlist.draw(self.mind.chooses, battles, dice);
            let mut play = |number: usize, rival: Option<usize>| {
                if rival.is_none() {
                    imagination.roll_dice(dice.nth(number as u64));
                }
                let intentions = rival.map_or(&self.intentions, |rival| &rivals[rival].intentions);
                (!self.interrupt.is_raised()).then(|| imagination.play(intentions))
            };
            let Some(finish) = race::run(rivals.len(), battles, &mut play) else { return };
            self.turns_to_go = Some(finish.turns_to_go);
            let (best, second) = (&finish.finalists[0], finish.finalists.get(1).filter(|it| it.is_better));
            let reason = |it: &Finalist| Reason {
                side: view.side(),
                idea: rivals[it.rival].idea,
                otherwise: rivals[it.rival].otherwise,
                is_adopted: it.is_better,
                battles: it.battles,
                half_points_with: it.half_points_with,
                half_points_without: it.half_points_without,
            };
            if !best.is_better {
                // That he found nothing more to change is not worth telling.
                if self.reasons.is_empty() {
                    self.reasons.push(reason(best));
                    self.next_best = Some(rivals[best.rival].intentions);
                }
                continue;
            }
            let mut intentions = rivals[best.rival].intentions;
            self.reasons.push(reason(best));
            self.next_best = Some(second.map_or(self.intentions, |it| rivals[it.rival].intentions));
            if let Some(second) = second
                && let Some(both) = shortlist.combined(&rivals[best.rival], rivals[second.rival].idea)
            {
                self.reasons.push(reason(second));
                intentions = both;
            }
            self.intentions = intentions;
        }
    }
}

impl<const W: usize> Commander<W> for Thinker<'_> {
    fn decide(&mut self, view: &View<'_, W>, luck: Luck) -> Orders {
        self.reasons.clear();
        self.next_best = None;
        if self.mind.thinks() && !self.interrupt.is_raised() {
            self.think(view, luck);
        }
        self.scripts[view.side()].decide_with(view, luck, &self.intentions)
    }
}
