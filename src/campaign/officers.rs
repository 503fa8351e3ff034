//! Who is who across a campaign's scenarios. A man carries over by his army's name and his own.

use super::career_rows::MOST_CAREER_ROWS;
use super::{Campaign, Engagement};
use crate::rules::{BySide, Recruit, Rules, Side};
use crate::scenario::{Appointment, Scenario};
use crate::source::{Origin, Problem, Problems, fold, position_of};

const MOST_OFFICERS: usize = 256;

#[derive(Clone, Debug)]
pub struct Officer {
    /// The position of this man's army among the campaign's armies.
    pub army: usize,
    pub name: String,
    /// The first rating and the character that any scenario states for him.
    pub recruit: Recruit,
    /// The engagement in which he first serves. Whatever is not stated of him is rolled under its rules.
    pub joins: usize,
}

/// Fills an empty `campaign` with scenarios, each with how often it is fought and where its file lists it.
pub(super) fn assemble(
    mut campaign: Campaign,
    listed: Vec<(Scenario, usize, Option<Origin>)>,
) -> Result<Campaign, Problems> {
    let mut problems = Problems::default();
    let caps = |rules: &Rules| {
        (rules.max_rating, rules.characters.profiles().iter().map(|it| (it.character, it.cap)).collect::<Vec<_>>())
    };
    for (index, (scenario, _, origin)) in listed.iter().enumerate() {
        let mut report = |problem: Problem| problems.push(origin.iter().fold(problem, Problem::at));
        if caps(&scenario.rules) != caps(&listed[0].0.rules) {
            let cause = format!(
                "`{}` has other caps on ratings, or other characters, than `{}`",
                scenario.name, listed[0].0.name
            );
            let fix = "state `max_rating`, `coward_max_rating` and any `characters` once, under the campaign's [rules]";
            report(Problem::new(cause, fix));
            continue;
        }
        for (_, army) in scenario.armies.iter() {
            let position = position_of(&army.name, &campaign.armies).unwrap_or_else(|| {
                campaign.armies.push(army.name.clone());
                campaign.armies.len() - 1
            });
            for (_, man) in army.brigadiers() {
                let joined = campaign.enroll(position, man, index, |joins| &listed[joins].0.rules);
                joined.unwrap_or_else(&mut report);
            }
        }
        if campaign.officers.len() > MOST_OFFICERS {
            let cause = format!("with this scenario, the campaign is over the limit of {MOST_OFFICERS} brigadiers");
            report(Problem::new(cause, "give the same men the same names in each scenario"));
            break;
        }
        scenario.rules.careers.iter().for_each(|row| _ = campaign.list_career_row(row));
        if campaign.career_rows.len() > MOST_CAREER_ROWS {
            let cause = format!("with this scenario, the campaign is over the limit of {MOST_CAREER_ROWS} career rows");
            report(Problem::new(cause, "give the same rows the same names in each scenario"));
            break;
        }
    }
    let mut campaign = problems.finish(Some(campaign))?;
    campaign.officers.sort_by_key(|officer| officer.army);
    for (scenario, repeat, _) in listed {
        let armies = BySide::new(|side| position_of(&scenario.armies[side].name, &campaign.armies).unwrap_or_default());
        let post = |side: Side| {
            let brigades = scenario.armies[side].brigades.iter();
            brigades.map(|brigade| campaign.find(armies[side], &brigade.brigadier.as_ref()?.name)).collect()
        };
        let posts = BySide::new(post);
        let career_rows = scenario.rules.careers.iter().map(|row| campaign.list_career_row(row)).collect();
        campaign.engagements.push(Engagement { scenario, repeat, armies, posts, career_rows });
    }
    Ok(campaign)
}

impl Campaign {
    fn find(&self, army: usize, name: &str) -> Option<usize> {
        let name = fold(name);
        self.officers.iter().position(|officer| officer.army == army && fold(&officer.name) == name)
    }

    fn enroll<'a>(
        &mut self,
        army: usize,
        man: &Appointment,
        engagement: usize,
        rules_of: impl Fn(usize) -> &'a Rules,
    ) -> Result<(), Problem> {
        let Some(known) = self.find(army, &man.name) else {
            self.officers.push(Officer { army, name: man.name.clone(), recruit: man.recruit, joins: engagement });
            return Ok(());
        };
        let Officer { name, recruit, joins, .. } = &mut self.officers[known];
        if let Some((was, is)) = recruit.character.zip(man.recruit.character).filter(|(was, is)| was != is) {
            let cause = format!(
                "{name} is {is} here and {was} in an earlier battle, and a scenario cannot change his character"
            );
            return Err(Problem::new(cause, "state one character for him, or give the two men different names"));
        }
        let whole = Recruit {
            character: recruit.character.or(man.recruit.character),
            ..if recruit.rating.is_some() { *recruit } else { man.recruit }
        };
        if !whole.is_possible(rules_of(*joins)) {
            let cause = format!("one battle gives {name} a character, and another rates him above its cap");
            return Err(Problem::new(cause, "state his rating and his character together, in his first battle"));
        }
        *recruit = whole;
        Ok(())
    }
}
