//! The sections of a playtest that show how the game plays: each has a sentence and a chart.

use super::advice::{option_name, rule_name};
use super::tables::{decisions_each, in_turns};
use crate::commander::TurnReview;
use crate::report::chart::{Axis, Heat, HeatCell, Ink, Line, Lines, Mark, Panel, Plot, Row, Rows};
use crate::report::phrase::{Unit, amount, bounds, capitalized, counted, points, round_percent, share, titled};
use crate::report::table::{Table, row};
use crate::report::{Block, Report};
use crate::rules::{Brigadier, Character, Conduct, Order, Side};
use crate::source::Word;
use crate::stats::{Estimate, Mean, Ratio};
use crate::study::Metric;
use crate::study::findings::playtest::metric;
use crate::study::findings::value_or_zero;
use crate::study::playtest::{DECIDED_AT, Drama, LEADS_AT, Playtest, Question, RuleInForce, Subject, Variant};

/// A turn that fewer battles reached is left to the table: its interval would drown the line.
const FEWEST_DRAWN: u64 = 10;

pub(super) fn add_all(report: &mut Report, playtest: &Playtest<'_>) {
    let mut page = Sections { report, playtest, army: &playtest.scenario.armies[playtest.side].name };
    page.players();
    page.orders();
    page.decisions();
    page.skill();
    page.options();
    page.men();
    page.drama();
}

struct Sections<'a> {
    report: &'a mut Report,
    playtest: &'a Playtest<'a>,
    /// The one that is being tested.
    army: &'a str,
}

impl Sections<'_> {
    fn chart(&mut self, name: &'static str, title: String, drawn: &str, plot: Plot) {
        self.report.chart(name, title, format!("{}. {drawn}, with 95% intervals.", self.playtest.scenario.name), plot);
        self.report.blocks.push(Block::Chart(name));
    }

    fn name(&self, side: Side) -> &str {
        &self.playtest.scenario.armies[side].name
    }

    fn score(&self, variant: Variant) -> Option<Estimate> {
        metric(self.playtest, variant, self.playtest.side, Metric::Score)
    }

    fn score_axis(&self) -> Axis {
        Axis { guides: vec![0.5], ..Axis::shares(&format!("Score of {}", self.army)) }
    }

    fn score_row(&self, label: String, variant: Variant) -> Row {
        let detail = counted(self.playtest.tally(variant).summary.battles, "battle");
        Row { detail, ..Row::new(label, Ink::army(self.playtest.side), [self.score(variant)]) }
    }

    fn players(&mut self) {
        let side = self.playtest.side;
        let alone = |side: Side| self.score_row(format!("Only {} thinks", self.name(side)), Variant::Thinks(side));
        let rows = vec![
            self.score_row("Both follow scripts".to_owned(), Variant::Scripts),
            alone(side),
            alone(side.enemy()),
            self.score_row("Both think".to_owned(), Variant::BothThink),
        ];
        let [scripts, both] =
            [Variant::Scripts, Variant::BothThink].map(|it| round_percent(value_or_zero(self.score(it))));
        let title = format!("{} scores {scripts} under the scripts, and {both} when both CinCs think", self.army);
        let plot = Rows { axes: vec![self.score_axis()], groups: Panel::alone(rows), ..Rows::default() };
        self.chart("players", title, "Who commands", Plot::Rows(plot));
    }

    fn orders(&mut self) {
        let playtest = self.playtest;
        let (both, scripts) = (playtest.tally(Variant::BothThink), playtest.tally(Variant::Scripts));
        self.report.heading("The rules in play");
        let mut table = Table::new(["Rule", "Battles in which it comes up under scripts", "When both think"]);
        for (at, rule) in playtest.rules.iter().enumerate() {
            let shares = [scripts, both].map(|tally| share(tally.rules[at].comes_up.share_of(1)));
            table.push(row![capitalized(&rule_name(playtest, *rule)), ..shares]);
        }
        self.report.blocks.push(Block::Table(table));

        // An order that nobody was sent has no row, and what nobody did has no column.
        let all = |sent: Order| both.done.0.iter().map(move |army| &army[sent as usize]);
        let sent = Vec::from_iter(Order::ALL.iter().copied().filter(|sent| all(*sent).any(|it| it[0].whole() > 0)));
        let is_done = |done: &Conduct| sent.iter().flat_map(|sent| all(*sent)).any(|it| it[*done as usize].part() > 0);
        let done = Vec::from_iter(Conduct::ALL.iter().copied().filter(is_done));
        let cell = |sums: &Ratio| {
            sums.share().map(|it| HeatCell { value: it.value, text: round_percent(it.value), detail: bounds(it) })
        };
        let grid = |side: Side| {
            let row =
                |sent: &Order| done.iter().map(|done| cell(&both.done[side][*sent as usize][*done as usize])).collect();
            Panel { heading: self.name(side).to_owned(), content: sent.iter().map(row).collect() }
        };
        if !sent.is_empty() {
            let (x, y) =
                (Axis::named("He did", done.iter().map(titled)), Axis::named("He was sent", sent.iter().map(titled)));
            let heat = Heat {
                x,
                y,
                scale: Axis::shares("Share of the rolls for that order"),
                panels: Side::BOTH.map(grid).into(),
            };
            let [first, second] = Side::BOTH.map(|side| {
                let disobeyed = metric(playtest, Variant::BothThink, side, Metric::Disobeyed);
                format!(
                    "{} for {}",
                    disobeyed.map_or("no rolls".to_owned(), |it| round_percent(it.value)),
                    self.name(side)
                )
            });
            let title = format!("Rolls that end in disobedience: {first}, and {second}");
            self.chart("sent-and-done", title, "What came of each roll when both CinCs think", Plot::Heat(heat));
        }

        let row = |(at, rule): (usize, &RuleInForce)| {
            Row::new(capitalized(&rule_name(playtest, *rule)), Ink::Series(0), [both.rules[at].comes_up.share_of(1)])
        };
        let groups = Panel::alone(playtest.rules.iter().enumerate().map(row).collect());
        let plot =
            Rows { axes: vec![Axis::shares("Battles in which it comes up")], bars: true, groups, ..Rows::default() };
        self.chart("rule-use", "How often each rule comes up".to_owned(), "When both CinCs think", Plot::Rows(plot));
    }

    /// A line for each army, of a share in each turn.
    fn by_turn<'m>(&self, y: Axis, full: u32, line: impl Fn(Side) -> (String, &'m [Mean])) -> Plot {
        let line = |side: Side| {
            let (name, sums) = line(side);
            let turns = sums.iter().zip(1..).filter(|(sums, turn)| sums.count() >= FEWEST_DRAWN || *turn == 1);
            let points = turns.filter_map(|(sums, turn)| Some((f64::from(turn), Mark::from(sums.share_of(full)?))));
            Line::of_army(side, &name, points.collect())
        };
        let panels = Panel::alone(Side::BOTH.map(line).into());
        Plot::Lines(Lines { x: Axis::counts("Turn", 1, self.playtest.scenario.turns), y, panels })
    }

    fn decisions(&mut self) {
        let (playtest, drama) = (self.playtest, &self.playtest.drama);
        let each = Side::BOTH.map(|side| decisions_each(playtest, side));
        let judged = TurnReview::BATTLES;
        self.report.heading("Decisions");
        self.report.say(format!(
            "A decision is a turn in which a CinC's choice clearly beats his next best, in {judged} more imagined \
             battles that had no part in the choice. So few show only a large gap. {} has {} in a battle, and {} {}.",
            self.name(Side::First),
            amount(each[0]),
            self.name(Side::Second),
            amount(each[1])
        ));
        let [first, second] = each.map(|it| Unit::Amount.size(value_or_zero(it)));
        let title = format!(
            "Decisions in a battle: {first} for {}, and {second} for {}",
            self.name(Side::First),
            self.name(Side::Second)
        );
        let y = Axis { include: vec![0.0], ..Axis::shares("Battles in which the turn has one") };
        let plot = self.by_turn(y, 1, |side| (self.name(side).to_owned(), &drama.is_decision[side]));
        let drawn = format!("Turn by turn, in {} where both think", counted(drama.lead_changes.count(), "battle"));
        self.chart("decisions", title, &drawn, plot);
    }

    fn skill(&mut self) {
        let mut table = Table::new(["Battles imagined in a turn", "Score", "Points gained by the edge"]);
        let mut rows = Vec::new();
        for level in self.playtest.levels_of_skill() {
            let (label, gain) =
                (format!("{} against {}", level.thinking, level.enemy), self.playtest.gain_of_skill(level));
            table.push(row![&label, share(self.score(level.with_edge)), points(gain)]);
            let mut row = self.score_row(label, level.with_edge);
            row.marks.push(gain.map(Mark::from));
            rows.push(row);
        }
        if rows.is_empty() {
            return;
        }
        self.report.heading("Skill");
        self.report.say(format!(
            "The score of {} against a CinC who thinks a quarter as hard, and what it gains over thinking as little as he \
             does. The larger the gain, the more the game rewards skill.",
            self.army
        ));
        self.report.blocks.push(Block::Table(table));
        let title = format!("What {} gains by thinking four times as hard as its enemy", self.army);
        let axes = vec![self.score_axis(), Axis::points("Points gained by the edge")];
        let plot = Plot::Rows(Rows { axes, groups: Panel::alone(rows), ..Rows::default() });
        self.chart("skill", title, "By the battles that each imagines in a turn", plot);
    }

    /// Each of the questions that `name` has a name for, with its figure and its battles.
    fn worth(&self, name: impl Fn(Subject) -> Option<String>) -> Vec<(String, Estimate, u64)> {
        let of = |question: &Question| {
            let (name, (figure, battles)) = (name(question.subject)?, self.playtest.figure(question));
            Some((name, figure, battles))
        };
        self.playtest.questions.iter().filter_map(of).collect()
    }

    fn show_worth(&mut self, heading: &str, columns: [&str; 2], worth: &[(String, Estimate, u64)]) {
        let mut table = Table::new(columns.into_iter().chain(["Battles"]));
        worth.iter().for_each(|(name, figure, battles)| table.push(row![name, points(Some(*figure)), *battles]));
        self.report.heading(heading);
        self.report.blocks.push(Block::Table(table));
    }

    fn options(&mut self) {
        let worth =
            self.worth(|it| if let Subject::Option(it) = it { Some(capitalized(&option_name(it))) } else { None });
        if worth.is_empty() {
            return;
        }
        let heading = format!("What each option is worth to {}", self.army);
        self.show_worth(&heading, ["Option", "Points of score lost without it"], &worth);
        let row = |(name, figure, battles): (String, Estimate, u64)| Row {
            detail: counted(battles, "battle"),
            ..Row::new(name, Ink::army(self.playtest.side), [Some(figure)])
        };
        let (axes, groups) =
            (vec![Axis::points("Points of score lost without it")], Panel::alone(worth.into_iter().map(row).collect()));
        let plot = Plot::Rows(Rows { axes, bars: true, groups, ..Rows::default() });
        self.chart("options", heading, "Both CinCs think, and one forgoes it", plot);
    }

    fn men(&mut self) {
        let rules = &self.playtest.scenario.rules;
        let worth = self.worth(|subject| match subject {
            Subject::Men([_, best]) => Some(format!("{}, rated {} and not 1", best.character.titled(), best.rating)),
            _ => None,
        });
        if worth.is_empty() {
            return;
        }
        let heading = format!("What the men are worth to {}", self.army);
        self.show_worth(&heading, ["All its brigadiers are", "Points of score gained"], &worth);
        let panel = |character: Character| {
            let line = |(name, ink, variant): (&str, Ink, fn(Brigadier) -> Variant)| {
                let point =
                    |rating| Some((f64::from(rating), self.score(variant(Brigadier { rating, character }))?.into()));
                Line {
                    dashed: ink == Ink::Neutral,
                    ..Line::new(name, ink, (1..=character.cap(rules)).filter_map(point).collect())
                }
            };
            let games: [(_, _, fn(_) -> _); 2] = [
                ("Both think", Ink::army(self.playtest.side), Variant::Men),
                ("Scripts", Ink::Neutral, Variant::ScriptedMen),
            ];
            Panel { heading: character.titled(), content: games.map(line).into() }
        };
        let (x, y) = (Axis::counts("Rating", 1, rules.max_rating), Axis { guides: vec![0.5], ..Axis::shares("Score") });
        let plot = Plot::Lines(Lines { x, y, panels: rules.characters.iter().map(panel).collect() });
        self.chart("men", heading, "Its score if all its brigadiers have one character and one rating", plot);
    }

    fn drama(&mut self) {
        let drama = &self.playtest.drama;
        let [changes, decided] = [drama.lead_changes, drama.decided_in].map(|sums| in_turns(self.playtest, &sums));
        self.report.heading("Drama");
        self.report.say(format!(
            "Each turn an onlooker, who knows both CinCs' minds, judges their chances. An army takes the lead at a chance of \
             {}, and the lead changes {} times in a battle. After turn {}, on average, the winner's chance stays over {}. \
             A battle lasts {} turns.",
            round_percent(LEADS_AT),
            amount(changes),
            amount(decided),
            round_percent(DECIDED_AT),
            amount(metric(self.playtest, Variant::BothThink, Side::First, Metric::Turns))
        ));
        let title = match decided {
            Some(turn) => format!("On average a battle is in effect decided in turn {:.1}", turn.value),
            None => "No battle was decided".to_owned(),
        };
        let y = Axis { guides: vec![0.5], ..Axis::shares("The winner's chance as the turn begins") };
        let line = |side: Side| (format!("Battles that {} won", self.name(side)), &drama.chance_of_winner[side][..]);
        let plot = self.by_turn(y, Drama::FULL, line);
        let subtitle = format!("Both CinCs think. The first turn, and each that {FEWEST_DRAWN} such battles reached");
        self.chart("drama", title, &subtitle, plot);
    }
}
