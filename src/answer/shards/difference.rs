//! How the studies of two shards differ. Paths do not count, since machines keep their files in different places.

use toml::Value;

use crate::report::command::flag;
use crate::source::{Argument, bare};
use crate::study::request::{MetricChoice, Study};
use crate::study::shard::{SavedInputs, SavedScenario, SavedStudy};

/// Each way in which `own` would give other results than `usual`, as in "the seed is 2, not 1".
pub fn differences(own: &SavedStudy, usual: &SavedStudy) -> Vec<String> {
    let mut found = Vec::new();
    let mut compare = |what: &str, own: &dyn ToString, usual: &dyn ToString| {
        let (own, usual) = (own.to_string(), usual.to_string());
        found.extend((own != usual).then(|| format!("{what} is {own}, not {usual}")));
    };
    compare("the command", &own.request.study.name(), &usual.request.study.name());
    compare("the seed", &own.request.seed(), &usual.request.seed());
    compare("the count", &own.count(), &usual.count());
    match (&own.request.study, &usual.request.study) {
        (Study::Run { each }, Study::Run { each: usual }) => {
            let word = |each: &bool| if *each { "on" } else { "off" };
            compare(&flag(Argument::Each), &word(each), &word(usual));
        }
        (Study::Sweep(own), Study::Sweep(usual)) => {
            let key = |it: &MetricChoice| format!("army.{}.{}", it.army.as_deref().unwrap_or("1"), it.metric);
            compare(&flag(Argument::Vary), &own.vary.join(" "), &usual.vary.join(" "));
            compare("the metric", &key(&own.shown), &key(&usual.shown));
        }
        (Study::Campaign { .. }, Study::Campaign { .. }) => {}
        _ => return found,
    }
    if let (
        SavedInputs::Campaign { name, engagements, .. },
        SavedInputs::Campaign { name: usual_name, engagements: usual, .. },
    ) = (&own.inputs, &usual.inputs)
    {
        let length = |all: &[(SavedScenario, usize)]| {
            Vec::from_iter(all.iter().map(|(_, repeat)| repeat.to_string())).join(" + ")
        };
        compare("the campaign", name, usual_name);
        compare("the length", &length(engagements), &length(usual));
    }
    let pairs = own.inputs.scenarios().into_iter().zip(usual.inputs.scenarios());
    if let Some((own, usual)) = pairs.clone().find(|(own, usual)| own.name != usual.name) {
        compare("the scenario", &own.name, &usual.name);
    } else if let Some((own, usual)) = pairs.clone().find(|(own, usual)| own.settings != usual.settings) {
        let [own, usual] = [own, usual].map(|saved| saved.settings.parse::<toml::Table>().ok().map(Value::Table));
        compare_settings("", own.as_ref(), usual.as_ref(), &mut found);
    }
    // Only the fingerprint shows a change in a file that a later cell reads.
    if let (SavedInputs::Sweep { fingerprint: own, .. }, SavedInputs::Sweep { fingerprint: usual, .. }) =
        (&own.inputs, &usual.inputs)
        && found.is_empty()
        && own != usual
    {
        let [set, vary] = [Argument::Set, Argument::Vary].map(flag);
        found.push(format!("a {set} flag, the roster, the scenario as written or a file that {vary} names differs"));
    }
    found
}

fn compare_settings(key: &str, own: Option<&Value>, usual: Option<&Value>, found: &mut Vec<String>) {
    let within = |step: &dyn ToString| format!("{key}.{}", step.to_string()).trim_start_matches('.').to_owned();
    match (own, usual) {
        _ if own == usual => {}
        (Some(Value::Table(own)), Some(Value::Table(usual))) => {
            for name in own.keys().chain(usual.keys().filter(|name| !own.contains_key(*name))) {
                compare_settings(&within(name), own.get(name), usual.get(name), found);
            }
        }
        (Some(Value::Array(own)), Some(Value::Array(usual))) if own.iter().any(Value::is_table) => {
            for at in 0..own.len().max(usual.len()) {
                compare_settings(&within(&(at + 1)), own.get(at), usual.get(at), found);
            }
        }
        _ => {
            let [own, usual] = [own, usual].map(|value| match value {
                None => "left out".to_owned(),
                Some(Value::Table(_)) => "given".to_owned(),
                Some(value) => bare(value),
            });
            found.push(format!("`{key}` is {own}, not {usual}"));
        }
    }
}
