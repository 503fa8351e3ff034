//! What arrivals, objectives and ground cost. `baseline` shows what they cost a scenario that has none.

use crate::measure::{fastest, idiots, idiots_text};
use crate::{BATTLES, Workload, show};

pub fn field_rules() {
    let open = Workload::new("meeting", BATTLES);
    for scenario in ["rearguard", "flank-march"] {
        let work = Workload::new(scenario, BATTLES);
        let [time, open_time] = fastest([&|| work.run(), &|| open.run()]);
        let ratio = (time / work.unit_turns) / (open_time / open.unit_turns);
        show(&format!("{scenario}: a unit-turn, over one of meeting"), ratio, "");
    }
    let folder = tempfile::tempdir().expect("there is room for a file");
    let path = folder.path().join("largest.toml");
    std::fs::write(&path, largest()).expect("there is room for a file");
    let file = shell_words::quote(&path.to_string_lossy()).into_owned();
    let [check, battle] =
        fastest([&|| drop(idiots_text(&format!("check {file}"))), &|| drop(idiots(&format!("run {file} -n 1")))]);
    show("a field at the limits: loading it, over a second", check, &format!("{battle:.2} s with its first battle"));
}

/// The most sectors, bands, places, ground, brigades, units and victory rows, with a different objective for each brigade.
fn largest() -> String {
    let all = |count: usize, one: &dyn Fn(usize) -> String| Vec::from_iter((0..count).map(one)).join(",\n");
    let sectors = all(32, &|at| format!("'s{at}'"));
    let places = all(64, &|at| format!("{{ name = 'p{at}', sector = 's{}', band = {} }}", at % 32, 10 + at / 32 * 43));
    // Each piece is a stretch of costly ground or of wall, eight sectors long. The walls leave a winding way.
    let ground = all(256, &|at| {
        let sectors = Vec::from_iter((0..8).map(|more| format!("'s{}'", at % 4 * 8 + more))).join(", ");
        let is_wall = (12..52).contains(&(at / 4)) && at / 4 % 2 == 0 && at % 4 != at / 8 % 4;
        let going = format!("cost = {}, room = 64, cover = true, impassable = {is_wall}", 1 + at % 20);
        format!("{{ name = 'g{at}', sectors = [{sectors}], bands = {}, {going} }}", at / 4)
    });
    let victories = all(64, &|at| format!("{{ name = 'v{at}', when = 'lead > {}', winner = 'Red' }}", 2000 - at));
    let army = |name: &str, band: usize| {
        let brigades = all(64, &|at| {
            let posting = format!("sector = 's{}', band = {}, objective = 'p{}'", at % 32, band + at / 32, 63 - at);
            format!("{{ {posting}, arrives = {}, units = [{{ type = 'cavalry', count = 16 }}] }}", 1 + at)
        });
        format!("[[army]]\nname = '{name}'\nbrigade = [{brigades}]\n")
    };
    let field = format!("[field]\ndepth = 64\nsectors = [{sectors}]\nplace = [{places}]\nground = [{ground}]");
    format!("turns = 200\nvictory = [{victories}]\n{field}\n{}{}", army("Red", 0), army("Blue", 62))
}
