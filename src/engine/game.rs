//! A battle in which a person commands one army. Nothing is kept between his turns: the battle is played again from
//! the start, as far as his choices go.

use super::{Engine, Size, SizedEngine, insert_reason};
use crate::battle::{BrigadeBriefing, Event, Orders, Outcome, Reason, Refusal, Staff, View};
use crate::commander::{Choice, Commander, Intentions, Interrupt, Thinker, private_luck};
use crate::dice::Luck;
use crate::rules::{BySide, Side};

pub struct Game<'a> {
    /// The person's army. The other CinC is as the scenario has him.
    pub side: Side,
    pub luck: Luck,
    pub staff: &'a Staff,
    /// One for each turn so far.
    pub choices: &'a [Choice],
}

/// What a thinker with so much thinking does for the person, once his choices run out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Help {
    None,
    Advises(u32),
    Finishes(u32),
}

#[derive(Clone, Debug)]
pub struct PlayedTurn {
    pub orders: BySide<Orders>,
    /// What the person's army's scripts would have ordered.
    pub by_script: Orders,
    /// What the enemy meant to do before he thought about this turn, and after.
    pub(super) enemy: [Intentions; 2],
}

impl PlayedTurn {
    pub fn has_enemy_changed_his_mind(&self) -> bool {
        self.enemy[0] != self.enemy[1]
    }
}

pub struct Played {
    pub turns: Vec<PlayedTurn>,
    pub events: Vec<Event>,
    pub stand: Stand,
}

pub enum Stand {
    Over(Outcome),
    ToMove(Box<Briefing>),
}

/// All that the person is told as a turn begins. It is made from his `View` alone.
#[derive(Debug, PartialEq)]
pub struct Briefing {
    pub turn: u8,
    pub brigades: Vec<BrigadeBriefing>,
    pub aides: Option<usize>,
    /// His points less the enemy's, if the battle ended now.
    pub lead: f64,
    pub units_routed: BySide<usize>,
    /// His brigades that have broken.
    pub broken: Vec<usize>,
    /// To want what he wanted, and to ride on if he is on his way.
    pub carrying_on: Choice,
    pub by_script: Choice,
    pub advice: Option<(Choice, Vec<Reason>)>,
    /// Why his choice for this turn was not played, if he made one.
    pub refusal: Option<Refusal>,
}

impl Engine<'_> {
    pub fn play(&mut self, game: &Game<'_>, help: Help, interrupt: &Interrupt) -> Played {
        at_any_size!(&mut self.0, engine => engine.play(game, help, interrupt))
    }
}

impl<const W: usize> SizedEngine<'_, W> {
    fn play(&mut self, game: &Game<'_>, help: Help, interrupt: &Interrupt) -> Played {
        let (Self { setup, state, dice, .. }, side) = (self, game.side);
        let (scenario, private) = (setup.scenario, BySide::new(|side| private_luck(game.luck, side)));
        let thinker = |side, thinking| {
            let mut thinker = Thinker::new(scenario, side).thinking(thinking);
            thinker.heed(interrupt);
            thinker
        };
        let (mut enemy, mut script) = (thinker(side.enemy(), scenario.mind(side.enemy()).thinking), thinker(side, 0));
        let mut helper = thinker(side, if let Help::Advises(it) | Help::Finishes(it) = help { it } else { 0 });
        let (mut turns, mut events) = (Vec::new(), Vec::new());
        dice.reseed(game.luck);
        state.redeploy(setup, game.staff, dice, &mut events);
        loop {
            let view = View::new(setup, state, side);
            let by_script = script.decide(&view, private[side]);
            let own = match game.choices.get(turns.len()).map(|choice| choice.orders(&view)) {
                Some(Ok(orders)) => orders,
                None if matches!(help, Help::Finishes(_)) => helper.decide(&view, private[side]),
                chosen => {
                    let advice = matches!(help, Help::Advises(_)).then(|| helper.decide(&view, private[side]));
                    let advice = advice.map(|orders| (orders, helper.reasons().to_vec()));
                    let briefing = briefing(&view, &by_script, advice, chosen.and_then(Result::err));
                    return Played { turns, events, stand: Stand::ToMove(Box::new(briefing)) };
                }
            };
            let (mut orders, before, turn_start) = (BySide([own; 2]), enemy.intentions(), events.len());
            orders[side.enemy()] = enemy.decide(&View::new(setup, state, side.enemy()), private[side.enemy()]);
            let outcome = state.play_turn(setup, &orders, dice, &mut events).expect("his orders were checked");
            enemy.reasons().iter().for_each(|reason| insert_reason(*reason, &mut events, turn_start));
            // His first plan is made before he has seen anything, so it is part of how the battle opens.
            let before = if turns.is_empty() { enemy.intentions() } else { before };
            turns.push(PlayedTurn { orders, by_script, enemy: [before, enemy.intentions()] });
            if let Some(outcome) = outcome {
                return Played { turns, events, stand: Stand::Over(outcome) };
            }
        }
    }
}

fn briefing<const W: usize>(
    view: &View<'_, W>,
    by_script: &Orders,
    advice: Option<(Orders, Vec<Reason>)>,
    refusal: Option<Refusal>,
) -> Briefing {
    let brigades = view.setup().scenario.armies[view.side()].brigades.len();
    let choice = |orders: &Orders| Choice::of(orders, brigades);
    let riding_on = Orders { ride_to: view.riding_to(), ..view.standing_orders() };
    Briefing {
        turn: view.turn(),
        brigades: view.unbroken_brigades().iter().filter_map(|index| view.briefing(index)).collect(),
        aides: view.aides_at_hand(),
        lead: view.lead_in_points(),
        units_routed: BySide::new(|side| view.units_routed(side)),
        broken: (0..brigades).filter(|brigade| view.has_broken(*brigade)).collect(),
        carrying_on: choice(&view.check(&riding_on).map_or(view.standing_orders(), |()| riding_on)),
        by_script: choice(by_script),
        advice: advice.map(|(orders, reasons)| (choice(&orders), reasons)),
        refusal,
    }
}
