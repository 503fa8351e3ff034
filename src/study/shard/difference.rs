//! How two requests differ. Paths and the wording of flags may, since machines keep their files in different places.

use toml::Value;

use super::{Job, Request};
use crate::source::bare;

/// Each way in which `own` would give other results than `usual`, as in "the seed is 2, not 1".
pub(super) fn differences(own: &Request, usual: &Request) -> Vec<String> {
    let mut found = Vec::new();
    let mut compare = |what: &str, own: &dyn ToString, usual: &dyn ToString| {
        let (own, usual) = (own.to_string(), usual.to_string());
        found.extend((own != usual).then(|| format!("{what} is {own}, not {usual}")));
    };
    compare("the command", &own.command(), &usual.command());
    compare("the seed", &own.seed, &usual.seed);
    compare("the count", &own.count, &usual.count);
    match (&own.job, &usual.job) {
        (Job::Run { each, .. }, Job::Run { each: usual, .. }) => {
            let word = |each: &bool| if *each { "on" } else { "off" };
            compare("--each", &word(each), &word(usual));
        }
        (Job::Sweep { vary, metric, army, .. }, Job::Sweep { vary: varied, metric: charted, army: side, .. }) => {
            compare("--vary", &vary.join(" "), &varied.join(" "));
            compare("the metric", &format!("army.{army}.{metric}"), &format!("army.{side}.{charted}"));
        }
        (Job::Campaign { name, repeats, .. }, Job::Campaign { name: named, repeats: repeated, .. }) => {
            let length = |repeats: &[usize]| Vec::from_iter(repeats.iter().map(usize::to_string)).join(" + ");
            compare("the campaign", name, named);
            compare("the length", &length(repeats), &length(repeated));
        }
        _ => return found,
    }
    let pairs = own.scenarios.iter().zip(&usual.scenarios);
    if let Some((own, usual)) = pairs.clone().find(|(own, usual)| own.name != usual.name) {
        compare("the scenario", &own.name, &usual.name);
    } else if let Some((own, usual)) = pairs.clone().find(|(own, usual)| own.settings != usual.settings) {
        let [own, usual] = [own, usual].map(|kept| kept.settings.parse::<toml::Table>().ok().map(Value::Table));
        compare_settings("", own.as_ref(), usual.as_ref(), &mut found);
    }
    // A file that only a later cell reads shows in nothing else.
    if let (Job::Sweep { fingerprint: own, .. }, Job::Sweep { fingerprint: usual, .. }) = (&own.job, &usual.job)
        && found.is_empty()
        && own != usual
    {
        found.push("a --set flag, the roster, the scenario as written or a file that --vary names differs".to_owned());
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
