//! A shard's file, also with its checksums made right, since a fuzzer would never get past them.

use std::path::PathBuf;

use super::accepted;
use crate::report::{self, Format, Report};
use crate::source::Problems;
use crate::study::campaign::CampaignResult;
use crate::study::run::RunResult;
use crate::study::shard::{Flaw, Part, Study, Subject, Writer, examine, survey};
use crate::study::sweep::{Cells, SweepResult};

pub(super) fn shard(bytes: &[u8]) {
    let bytes = resealed(bytes).filter(|_| bytes.starts_with(b"i")).unwrap_or(bytes.to_vec());
    let mut studies = Vec::new();
    let found = [(PathBuf::from("run-1-of-1.shard"), examine(&bytes[..], &mut studies))];
    let is_whole = accepted(survey(&found, &studies, Problems::default())).is_some();
    // Any part of a run or of campaigns has the sums of a smaller study.
    let has_sums = found[0].1.as_ref().is_ok_and(|(shard, _)| {
        !matches!(studies[0].subject, Subject::Sweep(_)) && !shard.numbers(studies[0].request.count).is_empty()
    });
    if is_whole || has_sums {
        let report = report_on(&studies[0], Part::open(&bytes[..]).unwrap()).unwrap();
        let table = report.render(Format::Markdown);
        assert!(!table.contains(|letter: char| letter.is_control() && letter != '\n'), "{table:?}");
        report.fragment().unwrap();
    }
}

/// The label ends where its JSON does, and the last frame where the bytes do.
pub(super) fn resealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut writer = Writer::new(Vec::new()).ok()?;
    let rest = bytes.get(writer.out.len() + 4..)?;
    let mut values = serde_json::Deserializer::from_slice(rest).into_iter::<serde::de::IgnoredAny>();
    values.next()?.ok()?;
    let (label, mut rest) = rest.split_at(values.byte_offset());
    writer.add(label).ok()?;
    while let Some((length, after)) = rest.get(4..).and_then(<[u8]>::split_first_chunk) {
        let (length, room) = (u32::from_le_bytes(*length) as usize, after.len().saturating_sub(4));
        let frame;
        (frame, rest) = after.split_at(if length + 8 > room { room } else { length });
        writer.add(frame).ok()?;
    }
    Some(writer.out)
}

/// What `merge` makes of a study in one part.
fn report_on(study: &Study, part: Part<&[u8]>) -> Result<Report, Flaw> {
    let (seed, line) = (study.request.seed, &study.request.line);
    Ok(match &study.subject {
        Subject::Run(it) => {
            let tally = part.run::<Flaw>(&it.scenario, it.each, |_| Ok(()))?;
            report::run::report(&RunResult { scenario: &it.scenario, seed, tally }, line)
        }
        Subject::Sweep(it) => {
            let (mut joined, mut cells) = (Cells::new(study.request.count), Vec::new());
            part.sweep(it.grid.size(), |piece| {
                cells.extend(joined.add(piece).unwrap());
                Ok(())
            })?;
            let result = SweepResult { grid: &it.grid, seed, scenario: &it.scenario, first: &it.first, cells };
            report::sweep::report(result, it.gauge)
        }
        Subject::Campaign(it) => {
            let mut result = CampaignResult::new(&it.campaign, seed);
            result.tally = part.campaigns(&it.campaign, &result.levers)?;
            report::campaign::report(&result, line, line)
        }
    })
}
