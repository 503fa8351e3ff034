//! The review of a finished game: how the chance of winning moved, and what moved it.

use super::account::{account, brigades_lost, enemy_choices, fighting, mishaps, sentences};
use super::orders;
use crate::report::chart::{Axis, Ink, Line, Lines, Mark, Panel, Plot, Row, Rows};
use crate::report::phrase::{capitalized, counted, points, share};
use crate::report::replay::{add_story, battles, result};
use crate::report::table::{Cell, Table};
use crate::report::{Block, ChartError, Report, Rulings};
use crate::source::{Word, listing};
use crate::study::findings::Sign;
use crate::study::findings::play::{Swing, largest_swing, toward_the_result};
use crate::study::play::{Cause, Review};

pub fn report(review: &Review<'_>) -> Report {
    let (replay, scenario) = (&review.replay, review.replay.scenario);
    let title = format!("{}: your game as {}", scenario.name, review.army().name);
    let mut rulings = Rulings::of_battle(scenario);
    rulings.players = None;
    let mut report = Report::new(title, Some(rulings));
    let headline = headline(review);
    report.say(format!("{headline}. {}.{}", result(scenario, &replay.outcome), sentences(brigades_lost(review))));
    let totals = Vec::from_iter(causes(review).map(|it| format!("{} {}", name(it), points(review.total(it)))));
    report.say(format!(
        "You began with a chance of {}, and ended at {}%. That change, in percentage points, came from {}. The other \
         dice are those of fire, melee and morale, and of the enemy's brigadiers.",
        share(review.chance(0)),
        100.0 * review.result(),
        listing(&totals, "and")
    ));
    let thinkers_turns = review.turns().filter(|turn| review.is_thinkers(*turn)).count() as u64;
    if thinkers_turns > 0 {
        let turns = counted(thinkers_turns, "turn");
        report.say(format!(
            "The thinker commanded in your place for {turns}. In those figures his choices count as yours."
        ));
    }
    report.say(
        "Your army has a written plan, which a computer would follow. Each choice is measured against that plan, as if it took \
         over again in the next turn. So a scheme of several turns may show a loss first and its gain later.",
    );
    turning_points(review).into_iter().for_each(|sentence| report.say(sentence));
    let subtitle =
        format!("Each figure is from {}, with its 95% interval.", counted(review.battles(), "imagined battle"));
    report.chart("chance", headline, format!("Your chance as each turn began. {subtitle}"), chance_plot(review));
    report.chart("causes", "What moved your chance".to_owned(), subtitle, causes_plot(review));
    report.heading("Turn by turn");
    report.blocks.push(Block::Table(turns(review)));
    report.blocks.push(Block::List(
        "What happened".to_owned(),
        review.turns().filter_map(|turn| account(review, turn)).collect(),
    ));
    report.say(method(review));
    report.tables.push(("review", table(review)));
    report
}

/// The review with the battle to watch and its story, as a page that needs no engine.
pub fn page(review: &Review<'_>) -> Result<String, ChartError> {
    let mut report = report(review);
    report.viewer = Some(battles(review.replay.scenario, &[("", &review.replay)]));
    add_story(&mut report, &review.replay, true);
    Ok(report.page_of(&report.fragment()?))
}

/// An enemy who follows his scripts springs no surprise.
fn causes(review: &Review<'_>) -> impl Iterator<Item = Cause> {
    let thinks = review.replay.scenario.mind(review.side.enemy()).thinks();
    Cause::ALL.iter().copied().filter(move |cause| thinks || *cause != Cause::Enemy)
}

fn name(cause: Cause) -> &'static str {
    match cause {
        Cause::Choices => "your choices",
        Cause::Enemy => "the enemy's choices",
        Cause::Rolls => "your brigadiers' rolls",
        Cause::OtherDice => "the other dice",
    }
}

fn headline(review: &Review<'_>) -> String {
    let causes =
        Vec::from_iter(toward_the_result(review).into_iter().map(|it| it.map_or("the odds at the start", name)));
    let ending = ["You lost", "You drew", "You won"][usize::from(review.replay.outcome.half_points(review.side))];
    if causes.is_empty() { ending.to_owned() } else { format!("{ending}, through {}", listing(&causes, "and")) }
}

fn turning_points(review: &Review<'_>) -> Vec<String> {
    let when = |Swing { turn, change }| match turn {
        0 => format!("before the battle: {}.", points(Some(change))),
        _ => format!("in turn {turn}: {}.", points(Some(change))),
    };
    let choice = |superlative: &str, sign| {
        let swing = largest_swing(review, Cause::Choices, sign)?;
        let (choices, doing) = (review.choices_in(swing.turn)?, review.doing_in(swing.turn));
        let [his, scripted] = choices.each_ref().map(|choice| orders(review.army(), choice, &doing));
        Some(format!("Your {superlative} choice was {} You chose to {his}. The plan was to {scripted}.", when(swing)))
    };
    let idiots = largest_swing(review, Cause::Rolls, Sign::Negative).map(|swing| {
        format!("Your brigadiers cost you most {}{}", when(swing), sentences(mishaps(review, swing.turn)))
    });
    // What others did is told only where it made for the result.
    let (sign, verb) = if review.result() < 1.0 { (Sign::Negative, "hurt") } else { (Sign::Positive, "helped") };
    let blow = |cause, what: fn(&Review<'_>, usize) -> Vec<String>| {
        let swing = largest_swing(review, cause, sign)?;
        Some(format!("{} {verb} most {}{}", capitalized(name(cause)), when(swing), sentences(what(review, swing.turn))))
    };
    let blunder = choice("costliest", Sign::Negative)
        .or(Some("No choice of yours was clearly worse than your army's plan.".to_owned()));
    [
        blunder,
        choice("best", Sign::Positive),
        idiots,
        blow(Cause::Enemy, enemy_choices),
        blow(Cause::OtherDice, fighting),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn turn_label(turn: usize) -> String {
    if turn == 0 { "Before".to_owned() } else { turn.to_string() }
}

fn turns(review: &Review<'_>) -> Table {
    let headings =
        ["Turn", "Your chance"].map(str::to_owned).into_iter().chain(causes(review).map(|it| capitalized(name(it))));
    let mut table = Table::new(headings);
    for turn in review.turns() {
        let changes = causes(review).map(|cause| match review.change(turn, cause) {
            Some(change) if change.reach() == 0.0 => "0".to_owned(),
            change => points(change),
        });
        let cells = [turn_label(turn), share(review.chance(turn))].into_iter().chain(changes);
        table.push(cells.map(Cell::from).collect());
    }
    table
}

fn method(review: &Review<'_>) -> String {
    let (replay, enemy) = (&review.replay, review.replay.scenario.mind(review.side.enemy()));
    let (opponent, course) = match enemy.thinks() {
        true => (
            format!("imagined up to {} a turn", counted(enemy.thinking, "battle")),
            "kept to what he then intended, which at first was his opening plan",
        ),
        false => ("followed his scripts".to_owned(), "followed his"),
    };
    format!(
        "This was battle {} of seed {}, and the enemy {opponent}. Your chance is your score, with a draw as half a win, if from \
         then on you had followed your army's plan and strategy, and the enemy had {course}. Lost runners count \
         with your brigadiers' rolls.",
        replay.number, replay.seed
    )
}

fn table(review: &Review<'_>) -> Table {
    let mut table = Table::headed("turn,figure,value,low,high");
    let mut add = |turn: Option<usize>, figure: &str, estimate| {
        let turn = turn.map_or(Cell::Empty, |turn| Cell::Digits(turn.to_string()));
        table.push([turn, Cell::word(figure)].into_iter().chain(Cell::estimate(estimate)).collect());
    };
    for turn in review.turns() {
        add(Some(turn), "chance", review.chance(turn));
        Cause::ALL.iter().for_each(|cause| add(Some(turn), cause.word(), review.change(turn, *cause)));
    }
    Cause::ALL.iter().for_each(|cause| add(None, cause.word(), review.total(*cause)));
    table
}

fn chance_plot(review: &Review<'_>) -> Plot {
    let chances = review.turns().filter_map(|turn| review.chance(turn)).map(Mark::from);
    let points =
        chances.chain([Mark::exact(review.result())]).zip(0..).map(|(mark, at)| (f64::from(at), mark)).collect();
    let x = Axis::named("Turn", review.turns().map(turn_label).chain(["End".to_owned()]));
    let y = Axis { guides: vec![0.5], ..Axis::shares("Your chance") };
    Plot::Lines(Lines { x, y, panels: Panel::alone(vec![Line::new("", Ink::army(review.side), points)]) })
}

fn causes_plot(review: &Review<'_>) -> Plot {
    let rows = causes(review).map(|it| Row::new(capitalized(name(it)), Ink::army(review.side), [review.total(it)]));
    let axes = vec![Axis::points("Change in your chance, in points")];
    Plot::Rows(Rows { axes, bars: true, groups: Panel::alone(rows.collect()), ..Rows::default() })
}
