//! The same candidates in each of several scenarios.

use super::{Lineup, Varies};
use crate::rules::Side;
use crate::scenario::{Chooses, Draft, Layers};
use crate::source::{Problem, Problems, fold};
use crate::study::request::CompareOptions;

const MOST_SCENARIOS: usize = 16;

impl Lineup {
    /// Under this key a manifest has the scenarios after the first, each with its candidates.
    pub const OTHERS_KEY: &str = "also";

    pub fn of_each(drafts: &[Draft], layers: &Layers, options: &CompareOptions) -> Result<Vec<Self>, Problems> {
        if drafts.len() > MOST_SCENARIOS {
            let cause = format!("{} scenarios are more than the limit of {MOST_SCENARIOS}", drafts.len());
            return Err(Problem::new(cause, "compare in fewer at a time").into());
        }
        // An army's own plan or strategy differs between scenarios, and so cannot be the baseline of all.
        let listed = match options.candidates.clone() {
            None if options.also_in.is_empty() => None,
            None if drafts.iter().flat_map(|draft| &draft.manifest).any(|it| it.get("candidate").is_some()) => {
                let fix = "name the candidates, so that all the scenarios have the same";
                return Err(Problem::new("a comparison's manifest has candidates of its own", fix).into());
            }
            None => Some((Varies::Strategies, Varies::Strategies.for_any_scenario())),
            Some((varies, names)) if names.is_empty() && drafts.len() > 1 => Some((varies, varies.for_any_scenario())),
            listed => listed,
        };
        let listed = listed.as_ref().map(|(varies, names)| (*varies, &names[..]));
        let mut lineups: Vec<Self> = Vec::new();
        for draft in drafts {
            let lineup = Self::of(draft, layers, options.army.as_deref(), listed);
            let within = |problems: Problems| problems.within(&format!("in the scenario `{}`", draft.stem));
            let mut lineup = if drafts.len() > 1 { lineup.map_err(within) } else { lineup }?;
            if lineups
                .first()
                .is_some_and(|first| (first.varies, first.candidates.len()) != (lineup.varies, lineup.candidates.len()))
            {
                let cause = "the scenarios of this manifest do not have the same candidates";
                return Err(Problem::new(cause, "name the candidates, or use the manifest as it was written").into());
            }
            let namesakes =
                lineups.iter().filter(|other| fold(&other.scenario.name) == fold(&lineup.scenario.name)).count();
            if namesakes > 0 {
                lineup.label = format!("{} ({})", lineup.label, namesakes + 1);
            }
            let own = lineup.side;
            let mut sides = Side::BOTH.into_iter().filter(|side| options.tournament || *side == own);
            sides.try_for_each(|side| lineup.keep_thinker_to_the_rest(side))?;
            lineup.scenarios = drafts.len() as u64;
            lineups.push(lineup);
        }
        Ok(lineups)
    }

    /// A CinC who thinks would overrule what is compared, so he chooses only the rest.
    fn keep_thinker_to_the_rest(&mut self, side: Side) -> Result<(), Problem> {
        let chooses = match self.varies {
            Varies::Strategies => Chooses::Orders,
            Varies::Plans => Chooses::Delivery,
            Varies::RuleSets => return Ok(()),
        };
        let mind = self.scenario.mind(side);
        if mind.thinks() && ![Chooses::Both, chooses].contains(&mind.chooses) {
            let army = &self.scenario.armies[side].name;
            let cause =
                format!("the CinC of {army} chooses {} himself, and would overrule the {}", mind.chooses, self.varies);
            return Err(Problem::new(cause, format!("set his `chooses` to `{chooses}`")));
        }
        let scenarios = self.candidates.iter_mut().map(|candidate| &mut candidate.scenario).chain([&mut self.scenario]);
        let minds = scenarios.map(|scenario| &mut scenario.armies[side].cinc.mind);
        minds.filter(|mind| mind.thinks()).for_each(|mind| mind.chooses = chooses);
        Ok(())
    }
}
