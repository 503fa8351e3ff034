//! The manual must not fall behind the program.

use crate::*;

#[test]
fn the_manual_names_every_setting_and_every_fact() {
    let desk = Desk::new();
    let manual = [
        include_str!("../../docs/rules.md"),
        include_str!("../../docs/battle.md"),
        include_str!("../../docs/scenarios.md"),
        include_str!("../../docs/plans-and-strategies.md"),
    ]
    .concat();
    for setting in rows(&desk.ok("list settings --format csv")) {
        let key = setting["key"].trim_end_matches(".NAME").rsplit('.').next().unwrap();
        assert!(manual.contains(&format!("`{key}`")), "{key}");
    }
    for fact in rows(&desk.ok("list facts --format csv")) {
        assert!(manual.contains(&format!("`{}`", fact["fact"])), "{fact:?}");
    }
}
