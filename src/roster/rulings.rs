//! The rulings as the history keeps them: `key=value` pairs, with spaces between.

use crate::rules::{Rules, Switches};
use crate::scenario::{Draft, Layers, Rulebook};
use crate::source::{Assignment, Origin, Problems, Source, Stored};

/// Each key of `now` whose value is not that of `other`, with both values.
fn differences(now: &Switches, other: &Switches) -> Vec<(&'static str, String, String)> {
    let tables = [now.store(), other.store()];
    let difference = |key| {
        let [now, other] = tables.each_ref().map(|table| Some(table.get(key)?.to_string().replace(['"', ' '], "")));
        (now != other).then_some((key, now?, other?))
    };
    Rules::SETTINGS.iter().map(|setting| setting.key).filter_map(difference).collect()
}

/// The rulings that are not at their defaults. `tie` is always written, since an empty cell means that no rule applied.
pub fn written(rules: &Rules) -> String {
    let mut usual = Switches { tie: rules.tie, ..Rulebook::defaults().rules.switches().clone() };
    // A `rating_table` that is only the default cut to `max_rating` is left out, so that it follows a later
    // `max_rating` too.
    usual.rating_table.iter_mut().for_each(|rating| *rating = rules.max_rating.min(*rating));
    let others = differences(rules, &usual).into_iter().map(|(key, value, _)| format!(" {key}={value}"));
    format!("tie={}{}", rules.tie, others.collect::<String>())
}

/// The rules that were `written`, with `layers` over them.
pub fn read(written: &str, layers: &Layers) -> Result<Rules, Problems> {
    let mut draft = Draft::rules_alone();
    for pair in written.split_whitespace() {
        let source = Source::built_in("the roster's rulings", &format!("rules.{pair}"));
        draft.assign(&Assignment::read(&Origin::whole(&source))?)?;
    }
    Ok(draft.with(layers).rulebook()?.rules)
}

/// "tie=willful (was obeys)", for each ruling that differs.
pub fn changes(now: &Rules, before: &Rules) -> Vec<String> {
    differences(now, before).into_iter().map(|(key, now, was)| format!("{key}={now} (was {was})")).collect()
}
