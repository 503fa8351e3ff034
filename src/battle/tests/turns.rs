//! A battle played a turn at a time: copies of its state, what commanders can know, and illegal orders.

use std::cell::Cell;

use proptest::prelude::any;

use super::Fought;
use super::scene::{IDLE, scene};
use crate::battle::{
    BrigadeId, BrigadeSet, Dice, Dismissal, Event, Orders, Refusal, Relief, Setup, Situation, Staff, State, View,
};
use crate::commander::{Commander, Script, private_luck};
use crate::dice::Luck;
use crate::engine::{Engine, play_out};
use crate::rules::{BySide, Order, Side};
use crate::scenario::{Scenario, arbitrary, fixtures};

/// Wide enough for all but the largest of the random scenarios.
pub(super) const W: usize = 1;

pub(super) struct Game<'a> {
    pub setup: Setup<'a, W>,
    pub luck: Luck,
    dice: Dice,
}

impl<'a> Game<'a> {
    fn new(scenario: &'a Scenario, luck: Luck) -> Self {
        let setup = Setup::new(scenario);
        Self { dice: Dice::new(&setup, luck), setup, luck }
    }

    fn deploy(&self, events: &mut Vec<Event>) -> State<W> {
        let mut staff = Staff::default();
        staff.appoint(self.setup.scenario, self.luck);
        State::deploy(&self.setup, &staff, &self.dice, events)
    }

    /// What a script that has seen no earlier turn decides.
    fn decide(&self, state: &State<W>, side: Side) -> Orders {
        Script::new(self.setup.scenario, side)
            .decide(&View::new(&self.setup, state, side), private_luck(self.luck, side))
    }

    /// Says whether the battle goes on.
    fn play_turn(&self, state: &mut State<W>, dice: &Dice, events: &mut Vec<Event>) -> bool {
        let orders = BySide::new(|side| self.decide(state, side));
        state.play_turn(&self.setup, &orders, dice, events).unwrap().is_none()
    }

    fn play_out(&self, mut state: State<W>) -> Vec<Event> {
        let mut events = Vec::new();
        while self.play_turn(&mut state, &self.dice, &mut events) {}
        events
    }

    /// Plays a turn in which the first CinC gives `orders`, and the second does nothing.
    fn give(&self, state: &mut State<W>, change: impl Fn(&mut Orders)) -> Result<Vec<Event>, Refusal> {
        let mut orders = BySide::new(|side| View::new(&self.setup, state, side).standing_orders());
        change(&mut orders[Side::First]);
        let (before, mut events) = (state.clone(), Vec::new());
        let played = state.play_turn(&self.setup, &orders, &self.dice, &mut events);
        assert!(played.is_ok() || (*state == before && events.is_empty()), "a refused turn left a trace");
        played.map(|_| events)
    }
}

/// Calls `check` before each turn of many random battles, with the events so far and those of the whole battle.
pub(super) fn before_every_turn(check: impl Fn(&Game<'_>, &State<W>, &[Event], &[Event])) {
    let turns = Cell::new(0);
    let result = arbitrary::runner(150).run(&(arbitrary::scenario(), any::<u64>()), |(text, seed)| {
        let (scenario, luck) = (fixtures::text(&text, &[]), Luck::seeded(seed));
        if scenario.armies.iter().all(|(_, army)| army.unit_count() <= 64 * W) {
            let whole = Fought::by(&mut Engine::new(&scenario), &scenario, luck).events;
            let (game, mut so_far) = (Game::new(&scenario, luck), Vec::new());
            let mut state = game.deploy(&mut so_far);
            loop {
                check(&game, &state, &so_far, &whole);
                turns.set(turns.get() + 1);
                if !game.play_turn(&mut state, &game.dice, &mut so_far) {
                    break;
                }
            }
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(turns.get() > 500, "only {} turns were checked", turns.get());
}

#[test]
fn a_copy_made_at_any_turn_plays_on_to_the_same_events() {
    before_every_turn(|game, state, so_far, whole| {
        assert_eq!([so_far, &game.play_out(state.clone())].concat(), whole);
        let mut reused = game.deploy(&mut Vec::new());
        reused.clone_from(state);
        assert!(reused == *state);
    });
}

/// A commander who keeps what another decides.
struct Recorded<C>(C, Vec<Orders>);

impl<C: Commander<W>> Commander<W> for Recorded<C> {
    fn decide(&mut self, view: &View<'_, W>, luck: Luck) -> Orders {
        let orders = self.0.decide(view, luck);
        self.1.push(orders);
        orders
    }
}

#[test]
fn with_other_dice_to_come_the_commanders_decide_the_same_in_that_turn() {
    let later_turns_differ = Cell::new(0);
    before_every_turn(|game, state, _, _| {
        let [real, other] = [game.luck, game.luck.nth(1)].map(|luck| {
            let [mut first, mut second] =
                Side::BOTH.map(|side| Recorded(Script::new(game.setup.scenario, side), vec![]));
            let (state, dice) = (&mut state.clone(), &Dice::new(&game.setup, luck));
            play_out(&game.setup, state, (&mut first, &mut second), game.luck, dice, &mut Vec::new()).unwrap();
            first.1.into_iter().zip(second.1).collect::<Vec<_>>()
        });
        assert_eq!(real[0], other[0]);
        later_turns_differ.set(later_turns_differ.get() + u32::from(real != other));
    });
    assert!(later_turns_differ.get() > 200, "the other dice hardly mattered");
}

/// He sends a runner to his first brigade in every turn, allowed or not.
struct Pest;

impl Commander<W> for Pest {
    fn decide(&mut self, view: &View<'_, W>, _: Luck) -> Orders {
        Orders { runners_to: BrigadeSet::only(0), ..view.standing_orders() }
    }
}

#[test]
fn any_commander_can_play_until_he_breaks_a_rule() {
    // The runner of turn 1 is still on his way in turn 2.
    let scenario = scene(&["c5 hold post"], IDLE).turns(5).scenario();
    let (game, mut events) = (Game::new(&scenario, Luck::seeded(1)), Vec::new());
    let (state, commanders) = (&mut game.deploy(&mut events), (&mut Pest, &mut Script::new(&scenario, Side::Second)));
    let refusal = play_out(&game.setup, state, commanders, game.luck, &game.dice, &mut events);
    assert_eq!((refusal, state.turn), (Err(Refusal::NoRunnerAllowed(red(0))), 2));
}

#[test]
fn a_commander_decides_the_same_whatever_the_enemy_has_in_mind() {
    let runners_changed = Cell::new(0);
    before_every_turn(|game, state, _, _| {
        for (side, order) in Side::BOTH.into_iter().flat_map(|side| [(side, Order::Assault), (side, Order::Hold)]) {
            let mut changed = state.clone();
            changed.armies[side.enemy()].cinc.wanted = [order; _];
            changed.runners[side.enemy()].iter_mut().for_each(|runner| runner.order = order);
            runners_changed.set(runners_changed.get() + u32::from(changed.runners != state.runners));
            assert_eq!(game.decide(&changed, side), game.decide(state, side));
        }
    });
    assert!(runners_changed.get() > 20, "hardly any runner was on his way");
}

fn red(index: usize) -> BrigadeId {
    BrigadeId { side: Side::First, index }
}

fn ride_to(brigade: usize) -> impl Fn(&mut Orders) {
    move |orders| orders.ride_to = Some(brigade)
}

fn runner_to(brigade: usize) -> impl Fn(&mut Orders) {
    move |orders| orders.runners_to = BrigadeSet::only(brigade)
}

#[test]
fn orders_for_a_brigade_that_is_not_on_the_field_are_refused() {
    // B is shot down in the first turn.
    let scene = scene(&["c0 hold post post post", "c8 hold straw"], &["c9 hold infantry"]).without_luck().turns(5);
    let scenario = scene.scenario();
    let game = Game::new(&scenario, Luck::seeded(1));
    let state = &mut game.deploy(&mut Vec::new());
    assert_eq!(game.give(state, ride_to(2)), Err(Refusal::NoSuchBrigade(red(2))));
    assert_eq!(game.give(state, ride_to(1000)), Err(Refusal::NoSuchBrigade(red(1000))));
    assert_eq!(game.give(state, runner_to(63)), Err(Refusal::NoSuchBrigade(red(63))));
    assert!(game.give(state, ride_to(1)).unwrap().contains(&Event::BrigadeBreaks(red(1))));
    assert_eq!(game.give(state, ride_to(1)), Err(Refusal::Broken(red(1))));
    assert_eq!(game.give(state, runner_to(1)), Err(Refusal::Broken(red(1))));
}

#[test]
fn so_are_orders_for_one_that_is_to_come_or_has_left() {
    let scene =
        scene(&["c1 assault reed", "w0 hold post", "e0 hold post"], IDLE).place("c0", &["exit = 'Red'"]).turns(3);
    let scenario = scene.set(&["army.1.brigade.A.objective=c0", "army.1.brigade.B.arrives=2"]).scenario();
    let game = Game::new(&scenario, Luck::seeded(1));
    let state = &mut game.deploy(&mut Vec::new());
    assert_eq!(game.give(state, ride_to(1)), Err(Refusal::Absent(red(1))));
    assert_eq!(game.give(state, runner_to(1)), Err(Refusal::Absent(red(1))));
    assert!(game.give(state, |_| ()).unwrap().contains(&Event::BrigadeGone(red(0))));
    assert_eq!(game.give(state, runner_to(0)), Err(Refusal::Absent(red(0))));
    assert!(game.give(state, runner_to(1)).is_ok());
    // Neither brigade has lost a hit by being off the field.
    assert_eq!(state.lead_in_hits(&game.setup, Side::First), 0);
}

#[test]
fn withdraw_is_refused_while_it_is_off() {
    for is_on in [false, true] {
        let scenario = scene(&["c2 hold post"], IDLE).set(&[&format!("rules.withdraw={is_on}")]).scenario();
        let game = Game::new(&scenario, Luck::seeded(1));
        let refusal = game.give(&mut game.deploy(&mut Vec::new()), |orders| orders.wanted[0] = Order::Withdraw).err();
        assert_eq!(refusal, (!is_on).then_some(Refusal::NoSuchOrder(Order::Withdraw)));
    }
}

#[test]
fn a_cinc_with_personal_troops_may_neither_ride_nor_send_them_a_runner() {
    let scenario = scene(&["c0 hold post", "c2 hold post"], IDLE).set(&["army.1.cinc.troops=A"]).scenario();
    let game = Game::new(&scenario, Luck::seeded(1));
    let state = &mut game.deploy(&mut Vec::new());
    assert_eq!(game.give(state, ride_to(1)), Err(Refusal::Pinned(red(1))));
    assert_eq!(game.give(state, runner_to(0)), Err(Refusal::PersonalTroops(red(0))));
    assert!(game.give(state, runner_to(1)).is_ok());
}

#[test]
fn a_runner_beyond_the_limit_is_refused() {
    // A runner takes two turns, so the first is still on his way in turn 2, and has arrived by turn 3.
    for (limit, allowed) in
        [("one-at-a-time", [false, true]), ("one-per-turn", [true, true]), ("one-per-battle", [false; 2])]
    {
        let scenario = scene(&["c5 hold post"], IDLE).turns(5).set(&[&format!("rules.runners={limit}")]).scenario();
        let game = Game::new(&scenario, Luck::seeded(1));
        let state = &mut game.deploy(&mut Vec::new());
        game.give(state, runner_to(0)).unwrap();
        for is_allowed in allowed {
            let refusal = game.give(&mut state.clone(), runner_to(0)).err();
            assert_eq!(refusal, (!is_allowed).then_some(Refusal::NoRunnerAllowed(red(0))), "{limit}");
            game.give(state, |_| ()).unwrap();
        }
    }
}

#[test]
fn the_second_cincs_orders_are_checked_before_the_firsts_take_effect() {
    let scenario = scene(&["c2 hold post"], IDLE).scenario();
    let game = Game::new(&scenario, Luck::seeded(1));
    let (mut state, mut events) = (game.deploy(&mut Vec::new()), Vec::new());
    let mut orders = BySide::new(|side| View::new(&game.setup, &state, side).standing_orders());
    (orders[Side::First].ride_to, orders[Side::Second].ride_to) = (Some(0), Some(1));
    let refusal = state.play_turn(&game.setup, &orders, &game.dice, &mut events).unwrap_err();
    assert_eq!(refusal, Refusal::NoSuchBrigade(BrigadeId { side: Side::Second, index: 1 }));
    assert_eq!(refusal.to_string(), "the army has no brigade 2");
    assert!(state == game.deploy(&mut Vec::new()) && events.is_empty());
}

#[test]
fn no_turn_is_played_after_the_last() {
    let scenario = scene(&["c2 hold post"], IDLE).scenario();
    let game = Game::new(&scenario, Luck::seeded(1));
    let state = &mut game.deploy(&mut Vec::new());
    game.give(state, |_| ()).unwrap();
    assert_eq!(game.give(state, |_| ()), Err(Refusal::BattleOver));
}

#[test]
fn a_cinc_may_do_what_no_script_would() {
    // He both visits and sends a runner to a man who is already under the wanted order.
    let scenario = scene(&["c2 hold post"], IDLE).scenario();
    let game = Game::new(&scenario, Luck::seeded(1));
    let both = |orders: &mut Orders| (orders.ride_to, orders.runners_to) = (Some(0), BrigadeSet::only(0));
    let events = game.give(&mut game.deploy(&mut Vec::new()), both).unwrap();
    let (brigade, order) = (red(0), Order::Hold);
    assert!(events.contains(&Event::Visit { brigade, order, is_rolled: false }));
    assert!(events.contains(&Event::Dismiss { brigade, order, why: Dismissal::Visited }));
}

#[test]
fn a_relief_stays_with_the_dice_and_not_with_a_copy_of_the_state() {
    let scenario = scene(&["c9 hold post"], IDLE).turns(3).scenario();
    let (plain, mut relieved) = (Game::new(&scenario, Luck::seeded(1)), Game::new(&scenario, Luck::seeded(1)));
    relieved.dice.relieve(Side::First, Relief { prompt: true, obedient: 1 });
    let journey = |events: Vec<Event>| {
        events
            .into_iter()
            .find_map(|event| if let Event::Dispatch { journey, .. } = event { Some(journey) } else { None })
    };
    let state = &mut relieved.deploy(&mut Vec::new());
    assert_eq!(journey(relieved.give(state, runner_to(0)).unwrap()), Some(1));
    assert_eq!(journey(plain.give(&mut state.clone(), runner_to(0)).unwrap()), Some(3));
}

#[test]
fn a_view_offers_nothing_for_a_brigade_that_orders_could_not_name() {
    let scene = scene(&["c0 hold post post post", "c8 hold straw", "c1 hold post"], &["c9 hold infantry"]);
    let scenario = scene.without_luck().turns(5).set(&["army.1.cinc.troops=A"]).scenario();
    let game = Game::new(&scenario, Luck::seeded(1));
    let state = &mut game.deploy(&mut Vec::new());
    game.give(state, |_| ()).unwrap();
    // They are personal troops, a broken brigade, a sound one, and two that do not exist.
    let (view, brigades) = (View::new(&game.setup, state, Side::First), [0, 1, 2, 3, 1000]);
    assert_eq!(brigades.map(|brigade| view.may_send_runner(brigade)), [false, false, true, false, false]);
    assert_eq!(brigades.map(|brigade| Situation::of(&view, brigade).is_some()), [true, false, true, false, false]);
}
