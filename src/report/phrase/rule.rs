//! The parts of a rule as they read in a sentence: its dice, its condition, and what follows.

use super::{capitalized, counted, titled};
use crate::dice::{Keep, Pool};
use crate::formula::{FACTS, Fact, FactEntry, Scope, Sort, Token, pieces};
use crate::rules::{Career, Conduct, Fate, Order, Response, Routed, Rules};
use crate::source::listing;

/// "one die of 6 faces", "3 dice of 6 faces, keeping the 2 highest".
pub fn dice(pool: &Pool) -> String {
    let count = if pool.count() == 1 { "one die".to_owned() } else { counted(pool.count(), "die") };
    let faces = match pool.has_usual_faces() {
        true => format!("of {}", counted(pool.faces().len() as u64, "face")),
        false => format!("marked {}", Vec::from_iter(pool.faces().iter().map(i16::to_string)).join(", ")),
    };
    let kept = match pool.keep() {
        keep if keep.count() == pool.count() => String::new(),
        Keep::Highest(1) => ", keeping the highest".to_owned(),
        Keep::Lowest(1) => ", keeping the lowest".to_owned(),
        Keep::Highest(kept) => format!(", keeping the {kept} highest"),
        Keep::Lowest(kept) => format!(", keeping the {kept} lowest"),
    };
    format!("{count} {faces}{kept}{}", plus(pool))
}

fn plus(pool: &Pool) -> String {
    match pool.plus() {
        0 => String::new(),
        plus @ 1.. => format!(", plus {plus}"),
        minus => format!(", less {}", -minus),
    }
}

/// "4", "7 (3 and 4)", "11 (6 and 5, dropping 2)": dice that show these `faces`, in any order.
pub fn thrown(pool: &Pool, faces: &[i16]) -> String {
    let natural = pool.total_of(faces).natural;
    if pool.count() == 1 && pool.plus() == 0 {
        return natural.to_string();
    }
    let mut faces = faces.to_vec();
    faces.sort_by_key(|face| if matches!(pool.keep(), Keep::Highest(_)) { -face } else { *face });
    let faces = Vec::from_iter(faces.iter().map(i16::to_string));
    let (kept, dropped) = faces.split_at(pool.keep().count().into());
    let dropped = if dropped.is_empty() { String::new() } else { format!(", dropping {}", listing(dropped, "and")) };
    format!("{natural} ({}{dropped}{})", listing(kept, "and"), plus(pool))
}

/// It follows "he".
pub fn does(conduct: Conduct) -> &'static str {
    match conduct {
        Conduct::Assault => "assaults",
        Conduct::Oppose => "opposes",
        Conduct::Hold => "holds",
        Conduct::Retreat => "retreats",
        Conduct::Withdraw => "withdraws",
    }
}

/// What an order makes a brigade do.
pub fn meaning(order: Order) -> &'static str {
    match order {
        Order::Assault => "They close with the enemy, and charge.",
        Order::Oppose => "They come up to long range and fire, but fall back from a close enemy.",
        Order::Hold => "They stay where they are, and fire at what comes near.",
        Order::Withdraw => "They march away, to their objective or their baseline.",
    }
}

/// It follows "he".
pub fn responds(response: Response) -> String {
    match response {
        Response::Obeys => "obeys".to_owned(),
        Response::Delays(turns) => format!("obeys {} late", counted(turns, "turn")),
        Response::Willful => "is willful".to_owned(),
        Response::Ignores => "carries on".to_owned(),
        Response::Does(conduct) => does(conduct).to_owned(),
        Response::Reroll => "rolls again".to_owned(),
    }
}

/// What a career row does, as a clause.
pub fn befalls(career: &Career) -> String {
    match career.fate {
        Fate::Rises => "his rating rises by one".to_owned(),
        Fate::Falls => "his rating falls by one".to_owned(),
        Fate::Becomes => format!("he becomes {}", career.becomes.map(titled).unwrap_or_default()),
        Fate::Replaced => "a new man takes his post".to_owned(),
    }
}

/// The `text` of a condition or a formula that stands in `scope`, in words. `params` are its named numbers.
///
/// It goes word by word, so that it keeps the designer's own order and brackets.
pub fn plainly(text: &str, scope: Scope, params: &[(String, f64)], rules: &Rules) -> String {
    let pieces = pieces(text);
    let mut reader = Reader { pieces: &pieces, at: 0, scope, params, rules, subject: None };
    let mut said = String::new();
    while reader.at < pieces.len() {
        let is_joined = said.is_empty() || said.ends_with('(') || reader.follows_a_prefix();
        let words = reader.next();
        if !is_joined && !words.is_empty() && !words.starts_with([')', ',']) {
            said.push(' ');
        }
        said += &words;
    }
    said
}

struct Reader<'a> {
    pieces: &'a [(Token, &'a str)],
    at: usize,
    scope: Scope,
    params: &'a [(String, f64)],
    rules: &'a Rules,
    /// The sort of the last fact in this comparison.
    subject: Option<Sort>,
}

impl Reader<'_> {
    fn sign(&self, at: usize) -> &str {
        match self.pieces.get(at) {
            Some((Token::Sign(sign), _)) => sign,
            Some((Token::Word(word), _)) => word,
            _ => "",
        }
    }

    /// Whether the last piece was the sign of a number, and not an operation.
    fn follows_a_prefix(&self) -> bool {
        let opens = |at| match &self.pieces[at] {
            (Token::Sign(sign), _) => *sign != ")",
            _ => ["and", "or", "not"].contains(&self.sign(at)),
        };
        self.at > 0 && ["-", "+"].contains(&self.sign(self.at - 1)) && (self.at == 1 || opens(self.at - 2))
    }

    fn fact(&self, at: usize) -> Option<&'static FactEntry> {
        let Some((Token::Word(word), _)) = self.pieces.get(at) else { return None };
        let entry = FACTS.iter().find(|entry| entry.name == word && entry.known_in.contains(&self.scope))?;
        // A brigade may be called Cavalry.
        let is_a_name = self.subject.is_some_and(|sort| ![Sort::Number, Sort::Flag, entry.sort].contains(&sort));
        (!is_a_name && self.params.iter().all(|(name, _)| name != word)).then_some(entry)
    }

    fn next(&mut self) -> String {
        let at = self.at;
        let is_negated = self.sign(at) == "not" && self.fact(at + 1).is_some_and(|entry| entry.sort == Sort::Flag);
        if let Some(entry) = self.fact(at + usize::from(is_negated)) {
            self.at += usize::from(is_negated);
            return self.of_fact(entry, is_negated);
        }
        self.at += 1;
        let (token, written) = &self.pieces[at];
        if ["and", "or"].contains(&self.sign(at)) {
            self.subject = None;
        }
        match (token, self.sign(at)) {
            (_, "not") if self.sign(at + 1) == "in" => "is not",
            (_, "in") if at > 0 && self.sign(at - 1) == "not" => "",
            (_, "not") => "it is not so that",
            (_, "==" | "=" | "in") => "is",
            (_, "!=" | "<>") => "is not",
            (_, "<") => "is under",
            (_, "<=") => "is at most",
            (_, ">") => "is over",
            (_, ">=") => "is at least",
            (_, "*") => "×",
            (_, "-") => "−",
            (_, "[" | "]") => "",
            (_, ",") => "or",
            (Token::Sign(_), sign) | (_, sign @ ("and" | "or" | "true" | "false")) => sign,
            (Token::Number(_), _) => written,
            (_, word) => {
                let param = self.params.iter().find(|(name, _)| name == word);
                return param.map_or_else(|| name(written), |(_, value)| value.to_string());
            }
        }
        .to_owned()
    }

    fn of_fact(&mut self, entry: &FactEntry, mut is_negated: bool) -> String {
        let before = self.at.checked_sub(1);
        self.at += 1;
        let mut about = String::new();
        if self.sign(self.at) == "(" {
            let length = self.pieces[self.at..].iter().take_while(|(token, _)| *token != Token::Sign(")")).count();
            about = name(self.pieces[self.at + length - 1].1);
            self.at += length + self.pieces[self.at..].iter().take_while(|(it, _)| *it == Token::Sign("(")).count();
        }
        self.subject = Some(entry.sort);
        let (yes, no) = match wording(entry.fact(), &about, self.rules) {
            Wording::Thing(thing) => return thing,
            Wording::Claim(yes, no) => (yes, no),
        };
        if let (sign @ ("==" | "=" | "!=" | "<>"), truth @ ("true" | "false")) =
            (self.sign(self.at), self.sign(self.at + 1))
        {
            is_negated ^= sign.starts_with('=') != (truth == "true");
            self.at += 2;
        }
        let is_operand = |at: usize| !["", "and", "or", "not", "(", ")"].contains(&self.sign(at));
        let claim = if is_negated { no } else { yes };
        if is_operand(self.at) || before.is_some_and(is_operand) { format!("(1 if {claim}, else 0)") } else { claim }
    }
}

fn name(written: &str) -> String {
    capitalized(written.trim_matches(['"', '\'']))
}

enum Wording {
    Thing(String),
    /// A flag when it is true, and when it is false.
    Claim(String, String),
}

fn wording(fact: Fact, about: &str, rules: &Rules) -> Wording {
    let thing = |words: &str| Wording::Thing(words.replace("NAME", about));
    let claim = |yes: &str, no: &str| Wording::Claim(yes.replace("NAME", about), no.replace("NAME", about));
    match fact {
        Fact::Turn => thing("the turn"),
        Fact::TurnsLeft => thing("the number of turns left"),
        Fact::Brigade => thing("his brigade"),
        Fact::Sector => thing("his sector"),
        Fact::FromBaseline => thing("his distance from his baseline"),
        Fact::Order => thing("his present order"),
        Fact::Opening => thing("his opening order"),
        Fact::Rating => thing("his rating"),
        Fact::Character => thing("he"),
        Fact::EnemyDistance => thing("his distance from the enemy"),
        Fact::Gap => thing("the gap between the lines in his sector"),
        Fact::InCover => claim("he is in cover", "he is not in cover"),
        Fact::Guarding => claim("he guards a place", "he guards no place"),
        Fact::Units => thing("the number of his units"),
        Fact::Strength => thing("his brigade's strength"),
        Fact::Cavalry => thing("his share of cavalry"),
        Fact::Artillery => thing("his share of artillery"),
        Fact::Wavering => thing("the share of his units that waver"),
        Fact::Odds => thing("the ratio of our hits to the enemy's in his sector"),
        Fact::Friends => thing("the number of our units in his sector"),
        Fact::Enemies => thing("the number of enemy units in his sector"),
        Fact::FriendsWavering => thing("the share of our units in his sector that waver"),
        Fact::EnemiesWavering => thing("the share of enemy units in his sector that waver"),
        Fact::Losses => thing("the share of our army that has routed"),
        Fact::EnemyLosses => thing("the share of the enemy that has routed"),
        Fact::Lead => thing("our lead in points"),
        Fact::Holder(_) => thing("the holder of NAME"),
        Fact::DistanceTo(_) => thing("his distance from NAME"),
        Fact::OrderOf(_) => thing("the order of NAME"),
        Fact::Broken(_) => claim("NAME has broken", "NAME has not broken"),
        Fact::Arrived(_) => claim("NAME has arrived", "NAME has not arrived"),
        Fact::Exited => thing("the number of our units that have left by an exit"),
        Fact::EnemyExited => thing("the number of enemy units that have left by an exit"),
        Fact::Wanted => thing("the order wanted"),
        Fact::Distance => thing("his distance from the CinC"),
        Fact::Ride => thing("the CinC's ride in turns"),
        Fact::Journey => thing("the journey in turns"),
        Fact::Good => thing("the chance of doing good"),
        Fact::Harm => thing("the chance of doing harm"),
        Fact::Attempts => thing("the number of runners sent"),
        Fact::RunnersOut => thing("the number of runners on the road"),
        Fact::Pinned => claim("the CinC cannot ride", "the CinC can ride"),
        Fact::Natural => thing("the natural roll"),
        Fact::Roll => thing("the modified roll"),
        Fact::Doubles => claim("the dice show doubles", "the dice show no doubles"),
        Fact::Sent => thing("the order sent"),
        Fact::Suits => claim("the order suits his character", "the order does not suit his character"),
        Fact::InPerson => claim("the CinC is there in person", "the CinC is not there in person"),
        Fact::UnderFire => claim("his brigade was hit last turn", "his brigade was not hit last turn"),
        Fact::Disobeyed => claim("he disobeyed", "he never disobeyed"),
        Fact::Routed => match rules.routed {
            Routed::AnyUnit => claim("any of his units routed", "none of his units routed"),
            Routed::BrigadeBroken => claim("his brigade broke", "his brigade did not break"),
        },
        Fact::RoutedEnemy => match rules.routed_enemy {
            Routed::AnyUnit => claim("he routed an enemy unit", "he routed no enemy unit"),
            Routed::BrigadeBroken => claim("he broke an enemy brigade", "he broke no enemy brigade"),
        },
        Fact::Won => claim("his army won", "his army did not win"),
        Fact::Lost => claim("his army lost", "his army did not lose"),
        Fact::Served => thing("the number of his battles"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Rulebook;

    #[test]
    fn conditions_read_as_sentences() {
        let params = [("far".to_owned(), 2.0)];
        for (text, words) in [
            ("journey > far", "the journey in turns is over 2"),
            ("roll<=rating-far", "the modified roll is at most his rating − 2"),
            ("character == 'glory-hunter' and sent != assault", "he is Glory-hunter and the order sent is not Assault"),
            ("character not in [brash, cowardly]", "he is not Brash or Cowardly"),
            (
                "not in_person or under_fire == false",
                "the CinC is not there in person or his brigade was not hit last turn",
            ),
            ("not (doubles and suits)", "it is not so that (the dice show doubles and the order suits his character)"),
            ("brigade == Cavalry and cavalry > 50%", "his brigade is Cavalry and his share of cavalry is over 50%"),
            ("sent == order", "the order sent is his present order"),
            ("not broken('Old Guard') and lead < -1", "Old Guard has not broken and our lead in points is under −1"),
            (
                "-2 * under_fire + (turn - 1) / 3",
                "−2 × (1 if his brigade was hit last turn, else 0) + (the turn − 1) / 3",
            ),
        ] {
            assert_eq!(plainly(text, Scope::Result, &params, &Rulebook::defaults().rules), words);
        }
    }

    #[test]
    fn dice_and_throws_read_as_at_the_table() {
        for (written, faces, pool, throw) in [
            ("d6", &[4][..], "one die of 6 faces", "4"),
            ("d10-1", &[4], "one die of 10 faces, less 1", "3 (4, less 1)"),
            ("2d{2,3,3}", &[2, 3], "2 dice marked 2, 3, 3", "5 (3 and 2)"),
            ("3d6kl2", &[6, 1, 4], "3 dice of 6 faces, keeping the 2 lowest", "5 (1 and 4, dropping 6)"),
        ] {
            let read = Pool::parse(written).unwrap();
            assert_eq!([dice(&read), thrown(&read, faces)], [pool, throw]);
        }
    }
}
