//! Shares a CinC's imagined battles among his ideas: a few for each at first, and then more for those that do well.
//!
//! All play on the same dice, so only the differences between them count. Carrying on stays in to the end, as the mark
//! that an idea has to beat.

use super::imagination::Prospect;

pub const ROUNDS: u32 = 5;
/// The share of the rivals that go on to the next round.
const KEPT: f64 = 0.55;
/// A rival drops out early once it trails carrying on by this many standard errors. Its battles are saved.
const HOPELESS: f64 = 0.9;
/// The race is over once the best rival leads all others by this many.
const SETTLED: f64 = 2.2;
/// The best of many looks better than it is. To be adopted, it must lead by this many standard errors and this much value.
/// Any other finalist needs the second number, since it was not tried together with the best.
const DOUBT: [f64; 2] = [0.3, 0.7];
const LEAST_GAIN: f64 = 0.01;
/// If his first round scores this near to none or all, the battle is as good as decided, and he thinks a quarter as hard.
const DECIDED: f64 = 0.06;

pub struct Finish {
    /// The rivals that stayed in to the end, the best first. If none did, the last to drop out.
    pub finalists: Vec<Finalist>,
    /// The mean length of the battles in which he carried on.
    pub turns_to_go: f64,
}

pub struct Finalist {
    /// Its position among the rivals.
    pub rival: usize,
    /// Whether it is better than carrying on, with allowance for luck.
    pub is_better: bool,
    /// How often it was played, and what it and carrying on scored on those dice.
    pub battles: u32,
    pub half_points_with: u32,
    pub half_points_without: u32,
}

/// How one set of intentions fared on each set of dice.
#[derive(Default)]
struct Form(Vec<Prospect>);

impl Form {
    /// Its summed lead over `other` on the dice that both had, and that sum's standard error if the two are equally good.
    fn lead_over(&self, other: &Self) -> (f64, f64) {
        let leads = || self.0.iter().zip(&other.0).map(|(own, other)| own.value - other.value);
        (leads().sum(), leads().map(|lead| lead * lead).sum::<f64>().sqrt())
    }

    fn leads_by(&self, errors: f64, other: &Self) -> bool {
        let (lead, error) = self.lead_over(other);
        lead >= errors * error
    }

    fn half_points(&self, battles: usize) -> u32 {
        self.0[..battles].iter().map(|it| u32::from(it.half_points)).sum()
    }
}

/// Plays one battle: with the dice of this number, and with the rival at this position or else carrying on. For each set
/// of dice, carrying on comes first. It gives `None` to call off the race.
pub type Play<'a> = &'a mut dyn FnMut(usize, Option<usize>) -> Option<Prospect>;

/// Plays at most so many `battles`. `None` if there is no rival, too little thinking to try one, or it was called off.
pub fn run(rivals: usize, battles: u32, play: Play<'_>) -> Option<Finish> {
    let (mut carrying_on, mut forms) = (Form::default(), Vec::from_iter((0..rivals).map(|_| Form::default())));
    // The rivals, best first. The first so many are still `running`. The rounds are planned for a number of `places`.
    let mut ranked = Vec::from_iter(0..rivals);
    let (mut running, mut places, mut left) = (rivals, rivals, battles as usize);
    for round in 0..ROUNDS as usize {
        let dice = (left / (ROUNDS as usize - round) / (places + 1)).max(1);
        if running == 0 || dice * (running + 1) > left {
            break;
        }
        left = left.saturating_sub(dice * (places + 1));
        for _ in 0..dice {
            let number = carrying_on.0.len();
            carrying_on.0.push(play(number, None)?);
            for &rival in &ranked[..running] {
                forms[rival].0.push(play(number, Some(rival))?);
            }
        }
        let lead = |rival: &usize| forms[*rival].lead_over(&carrying_on).0;
        ranked[..running].sort_by(|one, other| lead(other).total_cmp(&lead(one)));
        if round == 0 && is_decided(&forms) {
            left /= 4;
        }
        places = (places as f64 * KEPT).ceil() as usize;
        // One set of dice says too little to end anyone's race early.
        if carrying_on.0.len() > 1 {
            // This also drops a rival whose every battle went as if he had carried on.
            let is_out = |rival: &usize| carrying_on.leads_by(HOPELESS, &forms[*rival]);
            ranked[..running].sort_by_key(is_out);
            running = ranked[..running].partition_point(|rival| !is_out(rival));
        }
        running = running.min(places);
        let mut others = ranked[..running].iter().skip(1).map(|rival| &forms[*rival]).chain([&carrying_on]);
        if others.all(|other| forms[ranked[0]].leads_by(SETTLED, other)) && carrying_on.0.len() > 1 {
            break;
        }
    }
    let finalist = |(place, &rival): (usize, &usize)| {
        let ((lead, error), battles) = (forms[rival].lead_over(&carrying_on), forms[rival].0.len());
        Finalist {
            rival,
            is_better: lead - DOUBT[place.min(1)] * error > LEAST_GAIN * battles as f64,
            battles: battles as u32,
            half_points_with: forms[rival].half_points(battles),
            half_points_without: carrying_on.half_points(battles),
        }
    };
    let turns: f64 = carrying_on.0.iter().map(|it| f64::from(it.turns)).sum();
    (!carrying_on.0.is_empty()).then(|| Finish {
        finalists: ranked[..running.max(1)].iter().enumerate().map(finalist).collect(),
        turns_to_go: turns / carrying_on.0.len() as f64,
    })
}

fn is_decided(forms: &[Form]) -> bool {
    let prospects = || forms.iter().flat_map(|form| &form.0);
    let score = prospects().map(|it| f64::from(it.half_points) / 2.0).sum::<f64>() / prospects().count() as f64;
    !(DECIDED..=1.0 - DECIDED).contains(&score)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Luck;

    /// A race in which carrying on wins half its battles, and each rival so many more in 100, all on dice of their own.
    /// Gives the rival that is adopted, and the battles that were played.
    fn race(edges: &[i32], battles: u32, luck: Luck) -> (Option<usize>, u32) {
        let mut played = 0;
        let finish = run(edges.len(), battles, &mut |dice, rival| {
            played += 1;
            let lot = luck.nth(dice as u64).nth(rival.map_or(0, |it| it as u64 + 1)).below(100) as i32;
            let wins = lot < 50 + rival.map_or(0, |rival| edges[rival]);
            Some(Prospect { half_points: 2 * u8::from(wins), value: wins.into(), turns: 1 })
        });
        (finish.and_then(|it| it.finalists.first().filter(|best| best.is_better).map(|best| best.rival)), played)
    }

    #[test]
    fn it_never_plays_more_battles_than_it_may() {
        for (rivals, battles) in (0..40).flat_map(|rivals| (0..300).map(move |battles| (rivals, battles))) {
            let (_, played) = race(&vec![0; rivals], battles, Luck::seeded(battles.into()));
            assert!(
                played <= battles && (played > 0) == (rivals > 0 && battles as usize > rivals),
                "{rivals}, {battles}"
            );
        }
    }

    #[test]
    fn a_far_better_idea_is_nearly_always_adopted_and_a_far_worse_one_hardly_ever() {
        let adopted =
            |edges: &[i32], rival| (0..200).filter(|seed| race(edges, 1000, Luck::seeded(*seed)).0 == rival).count();
        assert!(adopted(&[0, -10, 0, 40, 0, -30], Some(3)) >= 190);
        assert!(adopted(&[-30; 6], None) >= 190);
    }
}
