//! The facts that a condition may ask for, and where each is known.

use crate::source::words;

/// Every fact is read as a number: a flag as 0 or 1, and a word or a name as its position in its list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Turn,
    TurnsLeft,
    Brigade,
    Sector,
    FromBaseline,
    Order,
    Opening,
    Rating,
    Character,
    EnemyDistance,
    Gap,
    InCover,
    Guarding,
    Units,
    Strength,
    Cavalry,
    Artillery,
    Wavering,
    Odds,
    Friends,
    Enemies,
    FriendsWavering,
    EnemiesWavering,
    Losses,
    EnemyLosses,
    Lead,
    Holder(u8),
    DistanceTo(u8),
    OrderOf(u8),
    Broken(u8),
    Arrived(u8),
    Exited,
    EnemyExited,
    Wanted,
    Distance,
    Ride,
    Journey,
    Good,
    Harm,
    Attempts,
    RunnersOut,
    Pinned,
    Natural,
    Roll,
    Doubles,
    Sent,
    Suits,
    InPerson,
    UnderFire,
    Disobeyed,
    Routed,
    RoutedEnemy,
    Won,
    Lost,
    Served,
}

/// Where a condition or a formula stands, which decides the facts that it may ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Plan,
    Strategy,
    /// An adjustment, or the chance that a runner is lost.
    BeforeTheRoll,
    Result,
    /// What earns a career row.
    Career,
    /// What passes a career row's roll.
    CareerRoll,
    /// What ends a battle early, as the winner sees it.
    Victory,
}

impl Scope {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Plan => "a plan",
            Self::Strategy => "a strategy",
            Self::BeforeTheRoll => "an adjustment or `runner_lost`",
            Self::Result => "a result row",
            Self::Career => "a career row's `when`",
            Self::CareerRoll => "a career row's `passes`",
            Self::Victory => "a victory row",
        }
    }
}

impl Fact {
    /// Whether it needs the name of a brigade, a sector or a place, which only a scenario can give.
    pub fn needs_names(self) -> bool {
        use Fact::*;
        matches!(self, Brigade | Sector | Holder(_) | DistanceTo(_) | OrderOf(_) | Broken(_) | Arrived(_))
    }

    pub fn entry(self) -> &'static FactEntry {
        let is_it = |entry: &&FactEntry| std::mem::discriminant(&entry.fact()) == std::mem::discriminant(&self);
        FACTS.iter().find(is_it).expect("every fact has an entry")
    }

    /// Whether it counts the units that have left by an exit.
    pub fn counts_exits(self) -> bool {
        matches!(self, Self::Exited | Self::EnemyExited)
    }

    /// Whether it lies from 0 to 1.
    pub(super) fn is_share(self) -> bool {
        use Fact::*;
        matches!(
            self,
            Strength
                | Cavalry
                | Artillery
                | Wavering
                | FriendsWavering
                | EnemiesWavering
                | Losses
                | EnemyLosses
                | Good
                | Harm
        )
    }
}

/// How things stand for one brigade. A fact is worked out only when a rule asks for it.
pub trait Facts {
    fn get(&self, fact: Fact) -> f64;
}

words! {
    pub enum Holder {
        Us = "us",
        Enemy = "enemy",
        Nobody = "nobody",
    }
}

/// What a fact can be compared with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Number,
    Flag,
    Order,
    Character,
    Holder,
    Brigade,
    Sector,
    Place,
}

impl Sort {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Flag => "true or false",
            Self::Order => "an order",
            Self::Character => "a character",
            Self::Holder => "us, enemy or nobody",
            Self::Brigade => "a brigade",
            Self::Sector => "a sector",
            Self::Place => "a place",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    Plain(Fact),
    /// It takes a name in brackets.
    About(Sort, fn(u8) -> Fact),
}

/// A fact as users write it.
pub struct FactEntry {
    pub name: &'static str,
    pub(super) form: Form,
    pub sort: Sort,
    pub known_in: &'static [Scope],
    pub help: &'static str,
}

impl FactEntry {
    /// If it takes a name, this is the fact about the first.
    pub fn fact(&self) -> Fact {
        match self.form {
            Form::Plain(fact) => fact,
            Form::About(_, fact) => fact(0),
        }
    }

    /// The kind of name that it takes in brackets, if it takes one.
    pub fn takes(&self) -> Option<Sort> {
        if let Form::About(sort, _) = self.form { Some(sort) } else { None }
    }

    /// How it is written in a rule.
    pub fn usage(&self) -> String {
        match self.form {
            Form::Plain(_) => self.name.to_owned(),
            Form::About(Sort::Place, _) => format!("{}('PLACE')", self.name),
            Form::About(..) => format!("{}('BRIGADE')", self.name),
        }
    }
}

const FIELD: &[Scope] = &[Scope::Plan, Scope::Strategy, Scope::BeforeTheRoll, Scope::Result];
/// Facts about whole armies, which make sense without a brigade to see them from.
const ARMIES: &[Scope] = &[Scope::Plan, Scope::Strategy, Scope::BeforeTheRoll, Scope::Result, Scope::Victory];
const MAN: &[Scope] =
    &[Scope::Plan, Scope::Strategy, Scope::BeforeTheRoll, Scope::Result, Scope::Career, Scope::CareerRoll];
const WAY: &[Scope] = &[Scope::Strategy, Scope::BeforeTheRoll, Scope::Result];
const ARRIVAL: &[Scope] = &[Scope::BeforeTheRoll, Scope::Result];
const DICE: &[Scope] = &[Scope::Result, Scope::CareerRoll];
const DEEDS: &[Scope] = &[Scope::Career, Scope::CareerRoll];

const fn known(
    known_in: &'static [Scope],
    name: &'static str,
    fact: Fact,
    sort: Sort,
    help: &'static str,
) -> FactEntry {
    FactEntry { name, form: Form::Plain(fact), sort, known_in, help }
}

const fn field(name: &'static str, fact: Fact, sort: Sort, help: &'static str) -> FactEntry {
    known(FIELD, name, fact, sort, help)
}

const fn about(name: &'static str, of: Sort, fact: fn(u8) -> Fact, sort: Sort, help: &'static str) -> FactEntry {
    FactEntry { name, form: Form::About(of, fact), sort, known_in: FIELD, help }
}

const fn of_armies(entry: FactEntry) -> FactEntry {
    FactEntry { known_in: ARMIES, ..entry }
}

const fn delivery(name: &'static str, fact: Fact, sort: Sort, help: &'static str) -> FactEntry {
    known(&[Scope::Strategy], name, fact, sort, help)
}

pub const FACTS: &[FactEntry] = &[
    of_armies(field("turn", Fact::Turn, Sort::Number, "This turn, from 1.")),
    of_armies(field("turns_left", Fact::TurnsLeft, Sort::Number, "The turns that are left, counting this one.")),
    field("brigade", Fact::Brigade, Sort::Brigade, "The brigade's name."),
    field("sector", Fact::Sector, Sort::Sector, "The sector that the brigadier is in."),
    field("from_baseline", Fact::FromBaseline, Sort::Number, "How many bands he is from his own baseline."),
    field("order", Fact::Order, Sort::Order, "His present order."),
    field("opening", Fact::Opening, Sort::Order, "The order that the scenario gave him."),
    known(MAN, "rating", Fact::Rating, Sort::Number, "His rating; 0 for personal troops."),
    known(MAN, "character", Fact::Character, Sort::Character, "His character; personal troops have none."),
    field(
        "enemy_distance",
        Fact::EnemyDistance,
        Sort::Number,
        "The distance from him to the nearest enemy; endless with none.",
    ),
    field(
        "gap",
        Fact::Gap,
        Sort::Number,
        "The fewest bands between friend and enemy in his sector; endless with no enemy.",
    ),
    field("in_cover", Fact::InCover, Sort::Flag, "He is on a place or on ground that gives cover."),
    field("guarding", Fact::Guarding, Sort::Flag, "He is within reach of a place that is ours and worth points."),
    field("units", Fact::Units, Sort::Number, "The units left in the brigade."),
    field("strength", Fact::Strength, Sort::Number, "The share of its hits that the brigade has left."),
    field("cavalry", Fact::Cavalry, Sort::Number, "The share of its remaining units that are cavalry."),
    field("artillery", Fact::Artillery, Sort::Number, "The share of its remaining units that are artillery."),
    field("wavering", Fact::Wavering, Sort::Number, "The share of its remaining units that waver."),
    field(
        "odds",
        Fact::Odds,
        Sort::Number,
        "Our remaining hits in his sector over the enemy's; endless with no enemy.",
    ),
    field("friends", Fact::Friends, Sort::Number, "Our units in his sector, his own too."),
    field("enemies", Fact::Enemies, Sort::Number, "The enemy's units in his sector."),
    field("friends_wavering", Fact::FriendsWavering, Sort::Number, "The share of our units in his sector that waver."),
    field(
        "enemies_wavering",
        Fact::EnemiesWavering,
        Sort::Number,
        "The share of the enemy's there that waver; 0 of none.",
    ),
    of_armies(field("losses", Fact::Losses, Sort::Number, "The share of our army's units that have routed.")),
    of_armies(field(
        "enemy_losses",
        Fact::EnemyLosses,
        Sort::Number,
        "The share of the enemy's units that have routed.",
    )),
    of_armies(field("lead", Fact::Lead, Sort::Number, "Our points less the enemy's, if the battle ended now.")),
    of_armies(about("holder", Sort::Place, Fact::Holder, Sort::Holder, "Who holds that place.")),
    about("distance_to", Sort::Place, Fact::DistanceTo, Sort::Number, "The distance from him to that place."),
    about("order_of", Sort::Brigade, Fact::OrderOf, Sort::Order, "The present order of that brigade of ours."),
    of_armies(about("broken", Sort::Brigade, Fact::Broken, Sort::Flag, "That brigade of ours has broken.")),
    of_armies(about("arrived", Sort::Brigade, Fact::Arrived, Sort::Flag, "That brigade of ours is no longer to come.")),
    of_armies(field("exited", Fact::Exited, Sort::Number, "How many of our units have left by an exit.")),
    of_armies(field("enemy_exited", Fact::EnemyExited, Sort::Number, "How many of the enemy's have.")),
    delivery("wanted", Fact::Wanted, Sort::Order, "The order that the plan wants for him."),
    known(WAY, "distance", Fact::Distance, Sort::Number, "The distance from the CinC to him, as a runner leaves."),
    delivery("ride", Fact::Ride, Sort::Number, "The turns that the CinC would need to reach him; 1 is this turn."),
    field(
        "journey",
        Fact::Journey,
        Sort::Number,
        "The turns that a runner needs, counting the one in which he leaves.",
    ),
    delivery("good", Fact::Good, Sort::Number, "The exact chance that a runner puts him under the wanted order."),
    delivery(
        "harm",
        Fact::Harm,
        Sort::Number,
        "The exact chance that he then follows neither that nor his present order.",
    ),
    delivery("attempts", Fact::Attempts, Sort::Number, "The runners sent to him since the wanted order last changed."),
    delivery("runners_out", Fact::RunnersOut, Sort::Number, "The runners on their way to him."),
    delivery("pinned", Fact::Pinned, Sort::Flag, "The CinC has personal troops, and cannot ride."),
    known(ARRIVAL, "sent", Fact::Sent, Sort::Order, "The order that he is given."),
    known(ARRIVAL, "suits", Fact::Suits, Sort::Flag, "That order is one that his character wants."),
    known(ARRIVAL, "in_person", Fact::InPerson, Sort::Flag, "The CinC gives it himself."),
    known(ARRIVAL, "under_fire", Fact::UnderFire, Sort::Flag, "His brigade was hit last turn, in fire or melee."),
    known(DICE, "natural", Fact::Natural, Sort::Number, "The dice's total."),
    known(DICE, "roll", Fact::Roll, Sort::Number, "That total with all modifiers and adjustments."),
    known(DICE, "doubles", Fact::Doubles, Sort::Flag, "Two or more dice count, and all are alike."),
    known(DEEDS, "disobeyed", Fact::Disobeyed, Sort::Flag, "He disobeyed in this battle."),
    known(DEEDS, "routed", Fact::Routed, Sort::Flag, "His units were routed, as `rules.routed` means it."),
    known(
        DEEDS,
        "routed_enemy",
        Fact::RoutedEnemy,
        Sort::Flag,
        "He routed the enemy, as `rules.routed_enemy` means it.",
    ),
    known(DEEDS, "won", Fact::Won, Sort::Flag, "His army won."),
    known(DEEDS, "lost", Fact::Lost, Sort::Flag, "His army lost."),
    known(DEEDS, "served", Fact::Served, Sort::Number, "The battles that he has served in, counting this one."),
];
