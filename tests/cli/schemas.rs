//! The JSON Schemas, held against a validator that is not ours.

use serde_json::{Value, json};

use crate::new::{KINDS, with_suggestions};
use crate::*;

struct Schema(boon::Schemas, boon::SchemaIndex);

fn printed(kind: &str) -> Value {
    serde_json::from_str(&Desk::new().ok(&format!("list schemas {kind}"))).unwrap()
}

impl Schema {
    /// Compiling it also holds it against the schema of schemas.
    fn of(kind: &str) -> Self {
        let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
        compiler.add_resource("urn:schema", printed(kind)).unwrap();
        let index = compiler.compile("urn:schema", &mut schemas).unwrap();
        Self(schemas, index)
    }

    fn judge(&self, text: &str) -> Result<(), String> {
        let file = serde_json::to_value(text.parse::<toml::Table>().unwrap()).unwrap();
        self.0.validate(&file, self.1).map_err(|error| format!("{error:#}"))
    }
}

#[test]
fn every_file_that_we_ship_or_print_fits_its_schema_and_no_other() {
    let desk = Desk::new();
    let listed: Vec<String> =
        rows(&desk.ok("list schemas --format csv")).iter().map(|row| row["name"].clone()).collect();
    assert_eq!(listed, KINDS);
    let schemas = KINDS.map(Schema::of);
    for (own, topic) in ["scenarios", "plans", "strategies", "rule-sets", "campaigns"].into_iter().enumerate() {
        let kind = KINDS[own];
        desk.ok(&format!("new {kind}"));
        let template = desk.read(&format!("my-{kind}.toml"));
        let mut texts = with_suggestions(&template);
        texts.push(fs::read_to_string(format!("tests/data/format-1/{kind}.toml")).unwrap());
        texts.push(desk.ok(&format!("check my-{kind}.toml --resolved")));
        for file in rows(&desk.ok(&format!("list {topic} --format csv"))) {
            texts.push(desk.ok(&format!("list {topic} {}", file["name"])));
            texts.push(desk.ok(&format!("check {} --resolved", file["name"])));
        }
        texts.iter().for_each(|text| assert_eq!(schemas[own].judge(text), Ok(()), "{text}"));
        // Every key of a rule file is a scenario's and a campaign's too, but they need more.
        let fitting: Vec<usize> = (0..KINDS.len()).filter(|at| schemas[*at].judge(&template).is_ok()).collect();
        assert_eq!(fitting, [own]);
    }
}

#[test]
fn a_schema_and_the_program_refuse_the_same_slips() {
    let slips: [&[(&str, &str)]; 5] = [
        &[
            ("turns = 12", "turn = 12"),
            ("turns = 12", "turns = 201"),
            ("turns = 12", "turns = 1.5"),
            ("format = 1", "format = 2"),
            ("\"cautious\"", "[\"cautious\"]"),
            ("rating = 2", "rating = 0"),
            ("order = \"hold\"", "order = \"retreat\""),
            ("name = \"Red\"", ""),
            ("name = \"Red\"", "name = \"\""),
            ("[\"infantry\", \"infantry\"]", "[]"),
            ("[\"infantry\", \"infantry\"]", "[{ count = 2 }]"),
            ("count = 3", "number = 3"),
            ("hits = 4", "hit = 4"),
            ("[[field.place]]", "[field.place]"),
            ("plan = \"adaptive\"", "plan = { rule = [{ want = \"charge\" }] }"),
            ("#plan_params = { attack_odds = 1.2 }", "plan_params = { attack_odds = \"long\" }"),
            ("#[[army.brigade]]", "[[army]]\nname = \"Green\"\nbrigade = [{ units = [\"infantry\"] }]"),
        ],
        &[("want = \"oppose\"", "want = \"retreat\""), ("want = \"oppose\"", ""), ("nerve = 1.5", "nerve = true")],
        &[("do = \"runner\"", "do = \"shout\""), ("rank =", "rnak ="), ("when = \"good", "if = \"good")],
        &[
            ("\"willful\"", "\"wins\""),
            ("#elites = false", "elites = 3"),
            ("#army_breaks_at = 0.4", "army_breaks_at = 40"),
            ("format = 1", "turns = 8"),
        ],
        &[("repeat = 3", "repeat = 0"), ("scenario = \"ridge\"", ""), ("repeat = 3", "times = 3")],
    ];
    let desk = Desk::new();
    for (kind, slips) in KINDS.into_iter().zip(slips) {
        desk.ok(&format!("new {kind}"));
        let (template, schema) = (desk.read(&format!("my-{kind}.toml")), Schema::of(kind));
        for (right, wrong) in slips {
            let text = template.replacen(right, wrong, 1);
            assert!(schema.judge(&text).is_err(), "{right} to {wrong}");
            desk.write("wrong.toml", text);
            desk.refused("check wrong.toml");
        }
    }
    assert_eq!(Schema::of("rules").judge("[battle]\narmy_breaks_at = '40%'"), Ok(()));
}

#[test]
fn an_editor_gets_help_ranges_defaults_and_names() {
    let schema = printed("scenario");
    let at = |path: &str| schema.pointer(&path.replace('.', "/properties/")).unwrap_or_else(|| panic!("{path}"));
    let turns = json!({
        "description": "The last turn. Use a whole number from 1 to 200. If left out: 12.",
        "default": 12, "type": "integer", "minimum": 1, "maximum": 200,
    });
    assert_eq!(at(".turns"), &turns);
    assert_eq!(at(".rules.tie/enum"), &json!(["obeys", "willful", "reroll"]));
    assert_eq!(at(".field.sectors/default"), &json!(["west", "center", "east"]));
    assert_eq!(at(".army/items.plan/anyOf/0/anyOf/0/enum/0"), "adaptive");
    assert_eq!(at(".types/additionalProperties.based_on/anyOf/0/enum"), &json!(["infantry", "cavalry", "artillery"]));
}
