use proptest::prelude::*;

use super::*;
use crate::battle::{BrigadeId, Event, Observer, RoutCause, Strike, UnitId};
use crate::dice::{Luck, Throw};
use crate::engine::Engine;
use crate::rules::{Brigadier, CareerRoll, Character, Deeds, Disobeyed, Fate, Routed, Side};
use crate::scenario::{Layers, arbitrary, fixtures};
use crate::source::fixtures::report;
use crate::source::{Node, Problems, Source};

fn load(text: &str, sets: &[&str]) -> Result<Campaign, Problems> {
    let layers = Layers {
        sets: sets.iter().map(ToString::to_string).collect(),
        context: crate::source::fixtures::context(),
        ..Layers::default()
    };
    Campaign::read(&Node::parse(&Source::in_memory("war.toml", text, &layers.context))?, "war".to_owned(), &layers)
}

/// A man's deeds, read off the whole log of a battle in the words of the rules.
fn deeds_in(scenario: &Scenario, events: &[Event], own: BrigadeId) -> Deeds {
    let rules = &scenario.rules;
    let brigade_of = |unit: UnitId| {
        let sizes = scenario.armies[unit.side].brigades.iter().enumerate();
        let index = sizes.flat_map(|(index, brigade)| vec![index; brigade.units.len()]).nth(unit.index).unwrap();
        BrigadeId { side: unit.side, index }
    };
    let mut deeds = Deeds::default();
    for turn in events.split(|event| matches!(event, Event::Turn(_))) {
        let strikes = turn.iter().filter_map(|event| match *event {
            Event::Fire { strike, .. } | Event::Melee(strike) if strike.hits > 0 && brigade_of(strike.unit) == own => {
                Some(strike.target)
            }
            _ => None,
        });
        let hit: Vec<UnitId> = strikes.collect();
        for event in turn {
            match *event {
                Event::Roll { brigade, reception, .. } if brigade == own => deeds.disobeyed |= reception.disobeyed,
                Event::Rout { unit, brigade, .. } => {
                    deeds.was_routed |= brigade == own && rules.routed == Routed::AnyUnit;
                    deeds.routed_enemy |= hit.contains(&unit) && rules.routed_enemy == Routed::AnyUnit;
                }
                Event::BrigadeBreaks(brigade) => {
                    deeds.was_routed |= brigade == own;
                    deeds.routed_enemy |= hit.iter().any(|unit| brigade_of(*unit) == brigade)
                        && rules.routed_enemy == Routed::BrigadeBroken;
                }
                _ => {}
            }
        }
    }
    deeds
}

#[test]
fn on_random_campaigns_a_rating_moves_only_by_an_earned_roll_and_within_its_bounds() {
    let switches = (0..3_usize, 0..2_usize, 0..2_usize, any::<bool>(), any::<u32>());
    // Rises, falls, and rolls that passed at a bound.
    let seen = std::cell::RefCell::new([0; 3]);
    let check =
        |(text, (modifier, routed, routed_enemy, brash_decline, seed)): (String, (usize, usize, usize, bool, u32))| {
            let words = ["any-unit", "brigade-broken"];
            let sets = [
                format!("rules.rise_modifier={}", [0, -2, -20][modifier]),
                format!("rules.routed={}", words[routed]),
                format!("rules.routed_enemy={}", words[routed_enemy]),
                format!("rules.brash_decline={brash_decline}"),
            ];
            let campaign =
                Campaign::of_scenario(fixtures::text(&text, &sets.each_ref().map(String::as_str)), 6, String::new())
                    .unwrap();
            let (Engagement { scenario, posts, .. }, mut player) =
                (&campaign.engagements[0], CampaignPlayer::new(&campaign, &Default::default()));
            let (rules, first) = (&scenario.rules, player.begin(seed.into(), 1).to_vec());
            let mut before = first.clone();
            let mut first_staff = None;
            player.fight(|battle| {
                let (mut engine, mut events) = (Engine::new(scenario), Vec::new());
                assert_eq!(engine.fight(battle.luck, battle.staff, &mut events), battle.outcome);
                let frozen = first_staff.get_or_insert(battle.staff.clone());
                assert_eq!(engine.fight(battle.luck, frozen, &mut Vec::new()), battle.frozen);
                for side in Side::BOTH {
                    for (index, officer) in
                        posts[side].iter().enumerate().filter_map(|(index, post)| Some((index, (*post)?)))
                    {
                        let (was, now, deeds) = (
                            before[officer],
                            battle.men[officer],
                            deeds_in(scenario, &events, BrigadeId { side, index }),
                        );
                        assert_eq!(battle.staff.0[side][index], Some(was));
                        assert_eq!(now.character, first[officer].character);
                        let cap = if now.character == Character::COWARDLY {
                            rules.coward_max_rating
                        } else {
                            rules.max_rating
                        };
                        assert!(
                            (1..=cap.min(rules.max_rating)).contains(&now.rating)
                                && now.rating.abs_diff(was.rating) <= 1
                        );
                        let may_rise = deeds.disobeyed && deeds.was_routed;
                        let may_fall =
                            deeds.disobeyed && deeds.routed_enemy && brash_decline && now.character == Character::BRASH;
                        assert!((may_rise || now.rating <= was.rating) && (may_fall || now.rating >= was.rating));
                        let lessons =
                            battle.services.iter().find(|service| service.officer == officer).unwrap().lessons.clone();
                        let earned = [Fate::Rises, Fate::Falls].map(|fate| lessons.iter().any(|it| it.fate == fate));
                        assert_eq!(earned, [may_rise, may_fall]);
                        let at_bound = lessons.iter().any(|lesson| lesson.passed && lesson.before == lesson.after);
                        let cases = [now.rating > was.rating, now.rating < was.rating, at_bound];
                        seen.borrow_mut().iter_mut().zip(cases).for_each(|(count, case)| *count += u32::from(case));
                    }
                }
                before = battle.men.to_vec();
            });
            Ok(())
        };
    arbitrary::runner(600).run(&(arbitrary::scenario(), switches), check).unwrap();
    assert!(seen.borrow().iter().all(|count| *count >= 10), "{seen:?}");
}

#[test]
fn each_career_switch_does_what_it_says() {
    let all = Deeds { disobeyed: true, was_routed: true, routed_enemy: true, ..Deeds::default() };
    let after = |character, rating, deeds, dice: [u8; 2], switches: &[&str]| {
        let mut man = Brigadier { rating, character };
        man.learn(
            deeds,
            &fixtures::rules(switches),
            |row, pool| Throw::new(pool.total_of(&[dice[row].into()]), Luck::default()),
            || panic!("nobody is replaced"),
        );
        man.rating
    };
    let (brash, on) = (Character::BRASH, "brash_decline=true");
    assert_eq!([3, 4].map(|face| after(brash, 3, all, [face, 6], &[])), [4, 3]);
    assert_eq!([3, 4].map(|face| after(brash, 3, all, [6, face], &[on])), [3, 2]);
    // The second roll is against the rating that the first has left.
    assert_eq!([4, 5].map(|face| after(brash, 3, all, [1, face], &[on])), [4, 3]);
    assert_eq!(after(Character::UNSURE, 3, all, [6, 6], &[on]), 3);
    assert_eq!(after(brash, 3, Deeds { disobeyed: false, ..all }, [1, 6], &[on]), 3);
    assert_eq!(
        [
            after(brash, 3, all, [4, 1], &["rise_modifier=-1"]),
            after(brash, 3, all, [6, 3], &[on, "decline_modifier=1"])
        ],
        [4, 2]
    );
    // The runner's modifier and automatic faces have no say.
    assert_eq!(after(brash, 1, all, [1, 1], &["rise_modifier=1"]), 1);
    assert_eq!(after(brash, 6, all, [6, 1], &["max_rating=7", "modifier=5"]), 7);
    assert_eq!(
        [
            after(brash, 5, all, [1, 1], &[]),
            after(Character::COWARDLY, 4, all, [1, 1], &[]),
            after(brash, 1, all, [6, 6], &[on])
        ],
        [5, 4, 1]
    );
    assert!(!CareerRoll::Declining.is_open_to(brash, &fixtures::rules(&[])));

    let lucky = Exploits { failed_a_roll: true, lost_a_unit: true, routed_a_unit: true, ..Exploits::default() };
    assert_eq!(lucky.deeds(&fixtures::rules(&[])), Deeds { routed_enemy: true, ..Deeds::default() });
    let flipped = fixtures::rules(&["disobeyed=failed-roll", "routed=any-unit", "routed_enemy=brigade-broken"]);
    assert_eq!(
        (flipped.disobeyed, lucky.deeds(&flipped)),
        (Disobeyed::FailedRoll, Deeds { routed_enemy: false, ..all })
    );
}

#[test]
fn a_hit_in_an_earlier_turn_or_a_miss_routs_nobody() {
    let mut observer = ExploitsObserver::new(&fixtures::built_in("meeting", &[]));
    let (target, brigade) = (UnitId { side: Side::Second, index: 0 }, BrigadeId { side: Side::Second, index: 0 });
    let blow = |index, hits| {
        Event::Melee(Strike { unit: UnitId { side: Side::First, index }, target, dice: 3, need: 4, hits })
    };
    let rout = Event::Rout { unit: target, brigade, cause: RoutCause::OutOfHits };
    [Event::Turn(1), blow(0, 1), Event::Turn(2), blow(4, 0), blow(8, 1), rout]
        .into_iter()
        .for_each(|event| observer.see(event));
    assert_eq!(
        [0, 1, 2].map(|index| observer.of(BrigadeId { side: Side::First, index }).routed_a_unit),
        [false, false, true]
    );
}

#[test]
fn men_carry_over_by_army_and_name_and_may_sit_out_or_join() {
    let campaign = Campaign::open("succession".as_ref(), None, &Layers::default()).unwrap();
    assert_eq!((campaign.length(), campaign.officers.len()), (12, 11));
    let find = |name: &str| campaign.officers.iter().position(|officer| officer.name == name).unwrap();
    let (stumm, ferdinand, ottokar) = (find("Baron Stumm"), find("Young Prince Ferdinand"), find("Graf Ottokar"));
    // He first serves in a scenario that leaves him to be rolled, and a later one states him.
    assert_eq!(campaign.officers[find("Baron Wenzel")].recruit.character, Some(Character::COWARDLY));
    let (mut player, mut carried) = (CampaignPlayer::new(&campaign, &Default::default()), 0);
    for number in 1..=50 {
        let mut before = player.begin(1, number).to_vec();
        player.fight(|battle| {
            let served = |officer| battle.services.iter().any(|service| service.officer == officer);
            assert_eq!(
                [served(stumm), served(ferdinand), served(ottokar)],
                [true, battle.number <= 8, battle.number > 8]
            );
            assert!((0..before.len()).all(|officer| served(officer) || battle.men[officer] == before[officer]));
            if battle.number == 9 {
                // `river` rates him 3, and he brings what he has earned.
                assert_eq!(battle.staff.0[Side::First][3], Some(before[stumm]));
                carried += u32::from(before[stumm].rating == 4);
            }
            before = battle.men.to_vec();
        });
    }
    assert!(carried > 0);
}

#[test]
fn armies_may_change_sides_and_namesakes_stay_apart() {
    let swapped = "set = ['army.1.name=Blue', 'army.2.name=Red', 'army.*.brigade.1.brigadier=Otto']";
    let text = format!(
        "[[engagement]]\nscenario = 'minimal'\nset = ['army.*.brigade.1.brigadier=Otto']\n[[engagement]]\nscenario = 'minimal'\n{swapped}"
    );
    let campaign = load(&text, &[]).unwrap();
    assert_eq!(campaign.officers.len(), 2);
    assert_eq!(campaign.engagements[1].posts.0, [vec![Some(1)], vec![Some(0)]]);
}

#[test]
fn a_flag_need_fit_only_one_scenario_and_comes_after_the_campaigns_rules() {
    let text = "engagement = ['ridge', 'river']\n[rules]\ntie = 'willful'\ndie = 8";
    let campaign = load(text, &["army.1.brigade.Horse.rating=2", "rules.die=10"]).unwrap();
    assert!(
        campaign
            .scenarios()
            .all(|scenario| (scenario.rules.die, scenario.rules.tie.to_string()) == (10, "willful".to_owned()))
    );
    assert!(report(&load(text, &["army.1.brigade.Camels.rating=2"]).unwrap_err()).contains("Camels"));
}

#[test]
fn what_cannot_carry_over_is_refused_at_its_line() {
    let second = |rest: &str| format!("[[engagement]]\nscenario = 'ridge'\n[[engagement]]\n{rest}");
    for (text, expected) in [
        (
            second("scenario = 'river'\nset = ['army.1.brigade.1.character=unsure']"),
            ["war.toml:4", "cannot change his character"],
        ),
        (second("scenario = 'river'\nset = ['rules.max_rating=6']"), ["war.toml:4", "other caps"]),
        (second("scenario = 'river'\nset = ['army.1.stratgy=silent']"), ["war.toml:5:16", "did you mean `strategy`?"]),
        (second("scenario = 'rivr'"), ["war.toml:4", "did you mean `river`?"]),
        (second("scenario = 'river'\nrepeat = 100"), ["war.toml:5", "101 battles, over the limit of 100"]),
        (second("scenario = { engagement = ['ridge'] }"), ["war.toml:4", "is a campaign, not a scenario"]),
    ] {
        let message = report(&load(&text, &[]).unwrap_err());
        assert!(expected.iter().all(|part| message.contains(part)), "{message}");
    }
}
