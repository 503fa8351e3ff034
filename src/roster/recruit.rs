//! New men: those of a scenario or a campaign when a roster is made, and recruits later.

use super::entry::{EntryKind, EntryLine, HistoryEntry, LineOutcome, RollKind};
use super::names::{Spelling, flag_origin};
use super::{Roster, TableDice, TypedFaces};
use crate::campaign::Campaign;
use crate::rules::{Recruit, Rules};
use crate::scenario::made_up_name;
use crate::source::{Problem, fold};

/// The dice for whatever is not stated of new men.
pub struct RecruitDice {
    pub table_dice: TableDice,
    pub rating: TypedFaces,
    pub character: TypedFaces,
}

/// Rolls whatever is not stated of a new man. Returns a line for each die, and last one for his joining.
pub(super) fn appoint(
    army: &str,
    name: &str,
    recruit: Recruit,
    rules: &Rules,
    table_dice: &mut TableDice,
    [rating_dice, character_dice]: [&mut TypedFaces; 2],
) -> Result<Vec<EntryLine>, Problem> {
    let line = |roll, die, outcome, details: String| EntryLine::new(army, name, outcome, details).with_die(roll, die);
    let (mut lines, mut rating_face, mut character) = (Vec::new(), 0, recruit.character);
    if recruit.rating.is_none() {
        let die = table_dice.throw(rating_dice, rules.rating_table.len())?;
        rating_face = die.face as usize - 1;
        let details = format!("gives {}", rules.rating_table[rating_face]);
        lines.push(line(RollKind::Rating, die, LineOutcome::Rolled, details));
    }
    while character.is_none() {
        let die = table_dice.throw(character_dice, rules.character_table.len())?;
        let rolled = rules.character_table[die.face as usize - 1];
        character = recruit.characters(rules).find(|allowed| *allowed == rolled);
        lines.push(if character.is_some() {
            line(RollKind::Character, die, LineOutcome::Rolled, format!("gives {rolled}"))
        } else {
            let why = format!("{} cannot have his rating", rolled.a_man());
            character_dice.ask_for_reroll(die, 1, &why)?;
            line(RollKind::Character, die, LineOutcome::RolledAgain, why)
        });
    }
    let man = Recruit { character, ..recruit }.appoint(rules, |_| rating_face, |_| 0);
    let mut joining = EntryLine::joining(army, name, man);
    if man.rating < recruit.rating.unwrap_or(rules.rating_table[rating_face]) {
        joining.details += ", the most that such a man can be";
    }
    lines.push(joining);
    Ok(lines)
}

impl RecruitDice {
    fn appoint(&mut self, army: &str, name: &str, recruit: Recruit, rules: &Rules) -> Result<Vec<EntryLine>, Problem> {
        appoint(army, name, recruit, rules, &mut self.table_dice, [&mut self.rating, &mut self.character])
    }

    fn finish(&self) -> Result<(), Problem> {
        self.rating.finish("no rating is left to roll")?;
        self.character.finish("no character is left to roll")
    }

    /// The first entry of a roster, with the men of `campaign` if there is one.
    pub fn start(mut self, campaign: Option<&Campaign>) -> Result<HistoryEntry, Problem> {
        let mut entry = HistoryEntry::new(EntryKind::Start, Vec::new());
        if let Some(campaign) = campaign {
            entry.title.clone_from(&campaign.name);
            for man in &campaign.officers {
                let rules = &campaign.engagements[man.joins].scenario.rules;
                entry.lines.extend(self.appoint(&campaign.armies[man.army], &man.name, man.recruit, rules)?);
                // The roster keeps the rules of the first battle, and would not open with a man whom they refuse.
                let (rating, character) =
                    entry.lines.last().and_then(|it| it.after).map(|it| (it.rating, it.character)).unzip();
                Recruit { rating, character, is_cut: false }.check(campaign.rules()).map_err(|problem| {
                    let cause = format!("{} does not fit the first battle's rules: {}", man.name, problem.cause());
                    Problem::new(cause, "give rules that allow him, with --rules or --set")
                })?;
            }
        }
        self.finish().map(|()| entry)
    }

    /// One more man for `roster`, by default in its first army and with a made-up name.
    pub fn recruit(
        mut self,
        roster: &Roster,
        army: Option<&str>,
        name: Option<&str>,
        recruit: Recruit,
        rules: &Rules,
    ) -> Result<HistoryEntry, Problem> {
        if let Some(character) = recruit.character {
            rules.characters.check(character).map_err(|it| it.at(&flag_origin("--character", character.word())))?;
        }
        let rating = recruit.rating.map(|rating| rating.to_string()).unwrap_or_default();
        recruit.check(rules).map_err(|problem| problem.at(&flag_origin("--rating", &rating)))?;
        let army = army_in(roster, army)?;
        // A made-up name differs from all in the roster, so that it identifies the man without his army.
        let taken: Vec<String> = roster.men.iter().map(|man| man.name.clone()).collect();
        let name = name.map_or_else(|| made_up_name(army, &format!("recruit {}", taken.len()), &taken), str::to_owned);
        if let Some(man) = roster.get(army, &name) {
            let cause = format!("{army} has a man called `{}` already", man.name);
            return Err(Problem::new(cause, "give the new man another name").at(&man.origin));
        }
        let lines = self.appoint(army, &name, recruit, rules)?;
        self.finish().map(|()| HistoryEntry::new(EntryKind::Recruit, lines))
    }
}

/// The army `asked` for, as the roster spells it. A new army is accepted, unless it looks like a typo for a known one.
fn army_in<'a>(roster: &'a Roster, asked: Option<&'a str>) -> Result<&'a str, Problem> {
    let mut armies = roster.men.iter().map(|man| man.army.as_str());
    let Some(asked) = asked else {
        let cause = format!("{} has no army yet", roster.name());
        return armies.next().ok_or_else(|| Problem::new(cause, "name his army with --army"));
    };
    if let Some(army) = armies.clone().find(|army| fold(army) == fold(asked)) {
        return Ok(army);
    }
    armies.find(|army| Spelling::of(army).is_typo_for(&Spelling::of(asked))).map_or(Ok(asked), |army| {
        let fix = format!("did you mean `{army}`? If it is another army, write its first man into the file by hand");
        Err(Problem::new(format!("{} has no army `{asked}`", roster.name()), fix).at(&flag_origin("--army", asked)))
    })
}
