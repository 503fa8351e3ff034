//! Reads a condition or a formula, and checks that what it compares belongs together.

use std::ops::Range;

use super::expression::{Comparison, Condition, Formula, Operator};
use super::fact::{FACTS, Fact, Form, Scope, Sort};
use super::token::{Fault, Token, is_in_word, tokens};
use super::vocabulary::Vocabulary;
use crate::source::{Node, Problem, listing, number_or_percent, suggest};

const LONGEST_CONDITION: usize = 1000;
const DEEPEST_NESTING: usize = 32;

impl Vocabulary<'_> {
    pub fn condition(&self, node: &Node) -> Result<Condition, Problem> {
        self.read(node, |parser| parser.either(), |parser, term| parser.as_condition(term))
    }

    pub fn formula(&self, node: &Node) -> Result<Formula, Problem> {
        self.read(node, |parser| parser.either(), |parser, term| parser.as_number(term))
    }

    /// Reads `FACT=VALUE`.
    pub fn stated_fact(&self, node: &Node) -> Result<(Fact, f64), Problem> {
        self.read(node, |parser| parser.statement(), |_, stated| Ok(stated))
    }

    fn read<P, T>(
        &self,
        node: &Node,
        parse: fn(&mut Parser<'_>) -> Result<P, Fault>,
        finish: fn(&Parser<'_>, P) -> Result<T, Fault>,
    ) -> Result<T, Problem> {
        let text = node.text().unwrap_or_default();
        if text.chars().count() > LONGEST_CONDITION {
            let cause = format!("this condition is over the limit of {LONGEST_CONDITION} characters");
            return Err(Problem::new(cause, "split it into several rules").at(&node.origin));
        }
        let parsed = tokens(text).and_then(|tokens| {
            let mut parser = Parser { vocabulary: self, text, tokens, next: 0, depth: 0 };
            let parsed = parse(&mut parser)?;
            match parser.peek() {
                Token::End => finish(&parser, parsed),
                Token::Sign(",") => {
                    Err(parser.unexpected("write a decimal point, as in 0.5; join conditions with `and`"))
                }
                _ => Err(parser.unexpected("join conditions with `and` or `or`; put a name with spaces in 'quotes'")),
            }
        });
        parsed.map_err(|Fault(part, cause, fix)| Problem::new(cause, fix).at(&node.origin.within(text, part)))
    }
}

struct Term {
    meaning: Meaning,
    span: Range<usize>,
}

enum Meaning {
    Value(Formula, Sort),
    Condition(Condition),
    /// A word or name whose sort comes from what it is compared with.
    Name(String),
}

struct Parser<'a> {
    vocabulary: &'a Vocabulary<'a>,
    text: &'a str,
    tokens: Vec<(Token, Range<usize>)>,
    next: usize,
    depth: usize,
}

/// The grammar, from the loosest binding to the tightest.
impl Parser<'_> {
    fn statement(&mut self) -> Result<(Fact, f64), Fault> {
        const FIX: &str = "write FACT=VALUE, as in journey=3 or in_person=true";
        let left = self.atom()?;
        let (fact, sort) = match left.meaning {
            Meaning::Value(Formula::Fact(fact), sort) => (fact, sort),
            Meaning::Name(name) => return Err(self.unknown(&name, left.span)),
            _ => return Err(Fault(left.span, "this is not a fact".to_owned(), FIX.to_owned())),
        };
        if !self.take("=") && !self.take("==") {
            return Err(self.unexpected(FIX));
        }
        let right = self.sum()?;
        self.refuse_bare_percentage(&left, &right)?;
        let span = right.span.clone();
        match self.as_sort(right, sort)? {
            Formula::Constant(value) => Ok((fact, value)),
            _ => Err(Fault(span, "this value rests on another fact".to_owned(), FIX.to_owned())),
        }
    }

    fn either(&mut self) -> Result<Term, Fault> {
        self.joined("or", Self::both, Condition::Any)
    }

    fn both(&mut self) -> Result<Term, Fault> {
        self.joined("and", Self::negation, Condition::All)
    }

    fn negation(&mut self) -> Result<Term, Fault> {
        let start = self.here().start;
        if !self.take("not") {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?;
        Ok(self.since(start, Meaning::Condition(Condition::Not(Box::new(self.as_condition(inner)?)))))
    }

    fn comparison(&mut self) -> Result<Term, Fault> {
        let left = self.sum()?;
        let start = left.span.start;
        let (condition, negated) = if self.take("in") {
            (self.among(left)?, false)
        } else if self.take("not") {
            self.expect("in")?;
            (self.among(left)?, true)
        } else {
            let (comparison, negated) = match self.peek() {
                Token::Sign("<") => (Comparison::Less, false),
                Token::Sign("<=") => (Comparison::AtMost, false),
                Token::Sign("==" | "=") => (Comparison::Equal, false),
                Token::Sign("!=" | "<>") => (Comparison::Equal, true),
                Token::Sign(">=") => (Comparison::AtLeast, false),
                Token::Sign(">") => (Comparison::More, false),
                _ if self.sees("is") => return Err(self.unexpected("write `==` for is, and `!=` for is not")),
                _ => return Ok(left),
            };
            self.next += 1;
            let right = self.sum()?;
            (self.compare(left, comparison, right)?, negated)
        };
        Ok(self.since(start, Meaning::Condition(if negated { Condition::Not(Box::new(condition)) } else { condition })))
    }

    fn among(&mut self, left: Term) -> Result<Condition, Fault> {
        let sort = if let Meaning::Value(_, sort) = left.meaning { sort } else { Sort::Number };
        let left = self.as_sort(left, sort)?;
        if matches!(left, Formula::Constant(_)) && !self.sees("[") {
            return Err(self.unexpected("write one in six as 1/6"));
        }
        self.expect("[")?;
        let mut options = Vec::new();
        while options.is_empty() || self.take(",") {
            let option = self.sum()?;
            options.push(self.as_sort(option, sort)?);
        }
        self.expect("]")?;
        Ok(Condition::Among(left, options))
    }

    fn sum(&mut self) -> Result<Term, Fault> {
        self.chain([("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Term, Fault> {
        self.chain([("*", Operator::Multiply), ("/", Operator::Divide)], Self::atom)
    }

    fn atom(&mut self) -> Result<Term, Fault> {
        let start = self.here().start;
        let meaning = if self.take("-") {
            let inner = self.nested(Self::atom)?;
            Meaning::Value(
                Formula::combine(Operator::Subtract, Formula::Constant(0.0), self.as_number(inner)?),
                Sort::Number,
            )
        } else if self.take("+") {
            let inner = self.nested(Self::atom)?;
            Meaning::Value(self.as_number(inner)?, Sort::Number)
        } else if self.take("(") {
            let inner = self.nested(Self::either)?;
            self.expect(")")?;
            inner.meaning
        } else {
            let token = self.peek().clone();
            if matches!(token, Token::Sign(_) | Token::End)
                || ["and", "or", "not", "in"].iter().any(|joint| self.sees(joint))
            {
                return Err(self.unexpected("a fact, a number or a name belongs here"));
            }
            self.next += 1;
            match token {
                Token::Number(number) => Meaning::Value(Formula::Constant(number), Sort::Number),
                Token::Word(word) => self.word(word, start)?,
                _ => Meaning::Name(self.text[start + 1..self.last_end() - 1].to_owned()),
            }
        };
        Ok(self.since(start, meaning))
    }

    fn word(&mut self, word: String, start: usize) -> Result<Meaning, Fault> {
        if let Some((_, value)) = self.vocabulary.params.unwrap_or_default().iter().find(|(name, _)| *name == word) {
            return Ok(Meaning::Value(Formula::Constant(*value), Sort::Number));
        }
        // A fact that is not known here is a name like any other, so a brigade may be called Lost.
        let Some(entry) = FACTS.iter().find(|entry| entry.name == word && self.vocabulary.may_ask(entry)) else {
            return match self.peek() {
                Token::Sign("(") => Err(self.unknown(&word, start..self.last_end())),
                _ => Ok(Meaning::Name(word)),
            };
        };
        let fact = match entry.form {
            Form::Plain(fact) => fact,
            Form::About(sort, fact) => {
                // Without its brackets it may be a name, so a brigade may be called Arrived.
                if !self.take("(") {
                    return Ok(Meaning::Name(word));
                }
                let name = self.nested(Self::atom)?;
                let index = match &name.meaning {
                    Meaning::Name(text) => self.index_of(text, sort, &name.span)?,
                    _ => self.spelled(&name, sort).ok_or_else(|| self.mismatch(&name, sort))?,
                };
                self.expect(")")?;
                fact(index as u8)
            }
        };
        Ok(Meaning::Value(Formula::Fact(fact), entry.sort))
    }

    fn joined(
        &mut self,
        joint: &str,
        part: fn(&mut Self) -> Result<Term, Fault>,
        join: fn(Vec<Condition>) -> Condition,
    ) -> Result<Term, Fault> {
        let first = part(self)?;
        if !self.sees(joint) {
            return Ok(first);
        }
        let start = first.span.start;
        let mut parts = vec![self.as_condition(first)?];
        while self.take(joint) {
            let next = part(self)?;
            parts.push(self.as_condition(next)?);
        }
        Ok(self.since(start, Meaning::Condition(join(parts))))
    }

    fn chain(
        &mut self,
        signs: [(&str, Operator); 2],
        part: fn(&mut Self) -> Result<Term, Fault>,
    ) -> Result<Term, Fault> {
        let mut left = part(self)?;
        while let Some((_, operator)) = signs.into_iter().find(|(sign, _)| self.take(sign)) {
            let (start, right) = (left.span.start, part(self)?);
            let formula = Formula::combine(operator, self.as_number(left)?, self.as_number(right)?);
            left = self.since(start, Meaning::Value(formula, Sort::Number));
        }
        Ok(left)
    }

    fn nested(&mut self, part: fn(&mut Self) -> Result<Term, Fault>) -> Result<Term, Fault> {
        if self.depth == DEEPEST_NESTING {
            let cause = format!("this condition nests deeper than the limit of {DEEPEST_NESTING}");
            return Err(Fault(self.here(), cause, "split it into several rules".to_owned()));
        }
        self.depth += 1;
        let term = part(self);
        self.depth -= 1;
        term
    }
}

/// What may stand where.
impl Parser<'_> {
    fn compare(&self, left: Term, comparison: Comparison, right: Term) -> Result<Condition, Fault> {
        self.refuse_bare_percentage(&left, &right)?;
        self.refuse_bare_percentage(&right, &left)?;
        let sort = match (&left.meaning, &right.meaning) {
            _ if comparison != Comparison::Equal => Sort::Number,
            (_, Meaning::Value(_, sort)) if self.spelled(&left, *sort).is_some() => *sort,
            (Meaning::Value(_, sort), _) | (_, Meaning::Value(_, sort)) => *sort,
            _ => Sort::Number,
        };
        Ok(Condition::compare(self.as_sort(left, sort)?, comparison, self.as_sort(right, sort)?))
    }

    /// `strength < 50` would always hold.
    fn refuse_bare_percentage(&self, fact: &Term, number: &Term) -> Result<(), Fault> {
        let (name, digits) = (&self.text[fact.span.clone()], &self.text[number.span.clone()]);
        let digits = digits.trim_matches(['"', '\'']);
        let is_share = matches!(fact.meaning, Meaning::Value(Formula::Fact(fact), _) if fact.is_share());
        if is_share && digits.parse().is_ok_and(|number: f64| number > 1.0) {
            let cause = format!("`{name}` is a share from 0 to 1, and never comes near {digits}");
            return Err(Fault(number.span.clone(), cause, format!("did you mean `{digits}%`?")));
        }
        // And `exited >= 50%` would hold with the first unit.
        let is_count = matches!(fact.meaning, Meaning::Value(Formula::Fact(fact), _) if fact.counts_exits());
        if is_count && digits.ends_with('%') {
            let cause = format!("`{name}` is a number of units, and not a share");
            return Err(Fault(number.span.clone(), cause, format!("give a whole number, as in `{name} >= 4`")));
        }
        Ok(())
    }

    fn as_sort(&self, term: Term, sort: Sort) -> Result<Formula, Fault> {
        match term.meaning {
            _ if sort == Sort::Number => self.as_number(term),
            Meaning::Value(formula, own) if own == sort => Ok(formula),
            Meaning::Name(name) => Ok(Formula::Constant(self.index_of(&name, sort, &term.span)? as f64)),
            _ => self
                .spelled(&term, sort)
                .map(|index| Formula::Constant(index as f64))
                .ok_or_else(|| self.mismatch(&term, sort)),
        }
    }

    /// A word that was read as a fact or a named number may be a name as well, as in `brigade == Cavalry`.
    fn spelled(&self, term: &Term, sort: Sort) -> Option<usize> {
        let text = &self.text[term.span.clone()];
        let is_word = text.chars().all(is_in_word);
        (is_word && sort != Sort::Number).then(|| self.vocabulary.position(text, sort)).flatten()
    }

    fn as_number(&self, term: Term) -> Result<Formula, Fault> {
        match term.meaning {
            Meaning::Value(formula, Sort::Number | Sort::Flag) => Ok(formula),
            Meaning::Condition(condition) if self.text[term.span.clone()].starts_with('(') => {
                Ok(Formula::Whether(Box::new(condition)))
            }
            Meaning::Name(name) if let Some(number) = number_or_percent(&name).filter(|it| it.is_finite()) => {
                Ok(Formula::Constant(number))
            }
            Meaning::Name(_) if self.vocabulary.params.is_none() => Ok(Formula::Constant(0.0)),
            Meaning::Name(name) => Err(self.unknown(&name, term.span)),
            _ => Err(self.mismatch(&term, Sort::Number)),
        }
    }

    fn as_condition(&self, term: Term) -> Result<Condition, Fault> {
        match term.meaning {
            Meaning::Condition(condition) => Ok(condition),
            Meaning::Value(formula, Sort::Flag) => Ok(Condition::Within(formula, 1.0, 1.0)),
            Meaning::Name(name) if name == "true" => Ok(Condition::All(Vec::new())),
            Meaning::Name(name) if name == "false" => Ok(Condition::Any(Vec::new())),
            Meaning::Name(name)
                if [Sort::Character, Sort::Order]
                    .iter()
                    .any(|sort| self.vocabulary.position(&name, *sort).is_some()) =>
            {
                let fix = "for one of several, write a list, as in `character in [cowardly, brash]`";
                Err(Fault(term.span, format!("`{name}` alone is not a condition"), fix.to_owned()))
            }
            Meaning::Name(name) => Err(self.unknown(&name, term.span)),
            Meaning::Value(_, sort) => {
                let cause = format!("`{}` is {}, not a condition", &self.text[term.span.clone()], sort.describe());
                let examples = match self.vocabulary.scope {
                    Scope::Plan | Scope::Strategy | Scope::BeforeTheRoll => "`turn <= 2` or `order == hold`",
                    Scope::Result | Scope::CareerRoll => "`natural == 6` or `roll <= rating`",
                    Scope::Career => "`rating < 3`",
                    Scope::Victory => "`exited >= 4` or `enemy_losses > 30%`",
                };
                Err(Fault(term.span, cause, format!("compare it with something, as in {examples}")))
            }
        }
    }

    fn index_of(&self, name: &str, sort: Sort, span: &Range<usize>) -> Result<usize, Fault> {
        self.vocabulary.position(name, sort).ok_or_else(|| {
            let is_doctrine = matches!(self.vocabulary.scope, Scope::Plan | Scope::Strategy);
            let within = if sort == Sort::Brigade && is_doctrine { " of this army" } else { "" };
            let fix = match suggest(name, &self.vocabulary.words(sort)) {
                fix if sort == Sort::Character && !fix.ends_with('?') => {
                    format!("{fix}, or define it under [rules.characters]")
                }
                _ if sort == Sort::Order && name.eq_ignore_ascii_case("withdraw") => {
                    "set `withdraw = true` under [rules], or use another order".to_owned()
                }
                fix => fix,
            };
            let written = self.text[span.clone()].trim_matches(['"', '\'']);
            let not_one = Fault(span.clone(), format!("`{written}` is not {}{within}", sort.describe()), fix);
            self.misplaced(name, span).unwrap_or(not_one)
        })
    }

    /// The fault, if `word` is a fact that is known only elsewhere, or that lacks its brackets.
    fn misplaced(&self, word: &str, span: &Range<usize>) -> Option<Fault> {
        let entry = FACTS.iter().find(|entry| entry.name == word)?;
        if self.vocabulary.may_ask(entry) {
            let fault = Fault(span.clone(), format!("`{word}` needs a name"), format!("write {}", entry.usage()));
            return matches!(entry.form, Form::About(..)).then_some(fault);
        }
        let homes: Vec<&str> = entry.known_in.iter().map(|scope| scope.describe()).collect();
        let (here, homes) = (self.vocabulary.scope.describe(), listing(&homes, "and in"));
        let fix = format!("it is known in {homes}; `idiots list facts` shows what may be asked where");
        Some(Fault(span.clone(), format!("`{word}` is not known in {here}"), fix))
    }

    fn unknown(&self, word: &str, span: Range<usize>) -> Fault {
        if let Some(fault) = self.misplaced(word, &span) {
            return fault;
        }
        let facts = FACTS.iter().filter(|entry| self.vocabulary.may_ask(entry)).map(|entry| entry.name);
        let known: Vec<&str> =
            self.vocabulary.params.unwrap_or_default().iter().map(|(name, _)| name.as_str()).chain(facts).collect();
        let table =
            if matches!(self.vocabulary.scope, Scope::Plan | Scope::Strategy) { "params" } else { "rules.params" };
        let fix = match suggest(word, &known) {
            _ if self.text[..span.start].ends_with('-') || self.text[span.end..].starts_with('-') => {
                "put a name with a hyphen in 'quotes', or see `idiots list facts`".to_owned()
            }
            fix if fix.ends_with('?') => fix,
            _ => format!("see `idiots list facts`, or give it a value under [{table}]"),
        };
        Fault(span, format!("`{word}` is neither a fact nor a named number"), fix)
    }

    fn mismatch(&self, term: &Term, sort: Sort) -> Fault {
        let cause = format!("`{}` is not {}", &self.text[term.span.clone()], sort.describe());
        let fix = "compare like with like: numbers with <, > or ==, and words or 'names' with == or !=";
        Fault(term.span.clone(), cause, fix.to_owned())
    }
}

/// Stepping through the tokens.
impl Parser<'_> {
    fn peek(&self) -> &Token {
        &self.tokens[self.next].0
    }

    fn here(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    fn last_end(&self) -> usize {
        self.tokens[self.next - 1].1.end
    }

    fn since(&self, start: usize, meaning: Meaning) -> Term {
        Term { meaning, span: start..self.last_end() }
    }

    fn sees(&self, wanted: &str) -> bool {
        match self.peek() {
            Token::Sign(sign) => *sign == wanted,
            Token::Word(word) => word == wanted,
            _ => false,
        }
    }

    fn take(&mut self, wanted: &str) -> bool {
        let seen = self.sees(wanted);
        self.next += usize::from(seen);
        seen
    }

    fn expect(&mut self, wanted: &str) -> Result<(), Fault> {
        if self.take(wanted) { Ok(()) } else { Err(self.unexpected(&format!("`{wanted}` belongs here"))) }
    }

    fn unexpected(&self, fix: &str) -> Fault {
        let cause = match self.peek() {
            Token::End => "the condition ends too soon".to_owned(),
            _ => format!("`{}` is not expected here", &self.text[self.here()]),
        };
        Fault(self.here(), cause, fix.to_owned())
    }
}
