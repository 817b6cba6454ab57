//! Rules that people know by name.

pub struct NamedRule {
    /// The heading under which the rule is listed.
    pub heading: &'static str,
    pub name: &'static str,
    /// The rule exactly as it is displayed.
    pub notation: &'static str,
    /// What the rule is like, in a sentence or two.
    pub about: &'static str,
}

impl NamedRule {
    /// Whether a name is one of ours that Golly would not know without a rule file.
    pub fn is_nickname(name: &str) -> bool {
        notation_of(name).is_some() && !name.eq_ignore_ascii_case("life")
    }

    /// The first rule whose name has `part` in it. Text that looks like the start of a notation finds nothing.
    pub fn containing(part: &str) -> Option<&'static Self> {
        if part.contains('/') || !part.contains(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        let part = normalised_name(part);
        NAMED_RULES.iter().find(|named_rule| normalised_name(named_rule.name).contains(&part))
    }
}

/// The notation for a name, whatever its case, spacing and punctuation.
pub fn notation_of(name: &str) -> Option<&'static str> {
    let mut name = normalised_name(name);
    if let Some((_, usual_name)) = ALIASES.iter().find(|(alias, _)| *alias == name) {
        name = normalised_name(usual_name);
    }
    let named_rule = NAMED_RULES.iter().find(|named_rule| normalised_name(named_rule.name) == name)?;
    Some(named_rule.notation)
}

/// A name without its case, spaces and punctuation, which people never type the same way twice.
pub fn normalised_name(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// Other names, in lower case and without punctuation, each with the name in [`NAMED_RULES`] that it stands for.
const ALIASES: [(&str, &str); 7] = [
    ("conway", "life"),
    ("conwayslife", "life"),
    ("conwaysgameoflife", "life"),
    ("gameoflife", "life"),
    ("daynight", "day-and-night"),
    ("move", "morley"),
    ("flakes", "life-without-death"),
];

const LIFE_LIKE: &str = "Life and its kin";
const GENERATIONS: &str = "Generations: cells fade";
const NON_TOTALISTIC: &str = "Non-totalistic: shape counts";
const HISTORY: &str = "History: cells leave a mark";
const B0: &str = "B0: empty space comes alive";
const HEXAGONAL: &str = "Hexagonal";
const LARGER_THAN_LIFE: &str = "Larger than Life";
const RULE_TABLES: &str = "Rule tables";
const ONE_DIMENSIONAL: &str = "One-dimensional";

const fn named(
    heading: &'static str,
    name: &'static str,
    notation: &'static str,
    about: &'static str,
) -> NamedRule {
    NamedRule { heading, name, notation, about }
}

/// The rules under one heading stand together.
pub const NAMED_RULES: &[NamedRule] = &[
    named(LIFE_LIKE, "life", "B3/S23", "Conway's own rule."),
    named(LIFE_LIKE, "highlife", "B36/S23", "Much like Life, with a small replicator."),
    named(LIFE_LIKE, "day-and-night", "B3678/S34678", "Live and dead regions behave alike."),
    named(LIFE_LIKE, "seeds", "B2/S", "Nothing survives, yet nearly everything explodes."),
    named(LIFE_LIKE, "maze", "B3/S12345", "Grows into corridors."),
    named(LIFE_LIKE, "mazectric", "B3/S1234", "A maze with longer, straighter halls."),
    named(LIFE_LIKE, "life-without-death", "B3/S012345678", "Ink blots that send out ladders."),
    named(LIFE_LIKE, "2x2", "B36/S125", "Patterns of 2x2 blocks stay made of blocks."),
    named(LIFE_LIKE, "34-life", "B34/S34", "Many small oscillators; big soups explode."),
    named(LIFE_LIKE, "morley", "B368/S245", "Quiet, with many slow spaceships."),
    named(LIFE_LIKE, "diamoeba", "B35678/S5678", "Dense soups become restless diamonds."),
    named(LIFE_LIKE, "replicator", "B1357/S1357", "Every pattern makes copies of itself."),
    named(LIFE_LIKE, "coral", "B3/S45678", "Grows slowly into a reef."),
    named(LIFE_LIKE, "anneal", "B4678/S35678", "A half-full soup melts into smooth blobs."),
    named(LIFE_LIKE, "amoeba", "B357/S1358", "Seething blobs that barely hold together."),
    named(LIFE_LIKE, "coagulations", "B378/S235678", "Spreads, and clots as it goes."),
    named(LIFE_LIKE, "gnarl", "B1/S1", "One cell grows into a knotted square."),
    named(LIFE_LIKE, "drylife", "B37/S23", "Life with one more way to be born."),
    named(LIFE_LIKE, "pedestrian-life", "B38/S23", "Life with natural guns and puffers."),
    named(LIFE_LIKE, "eightlife", "B3/S238", "Life, but a cell in a full block lives on."),
    named(LIFE_LIKE, "honeylife", "B38/S238", "Life, with two rare cases changed."),
    named(LIFE_LIKE, "lowlife", "B3/S13", "Soups die away quickly."),
    named(LIFE_LIKE, "dotlife", "B3/S023", "Lone cells stay, and soups spread."),
    named(LIFE_LIKE, "flock", "B3/S12", "Settles into a scatter of dominoes."),
    named(LIFE_LIKE, "longlife", "B345/S5", "Small blobs with very long periods."),
    named(LIFE_LIKE, "serviettes", "B234/S", "A block grows into a Persian rug."),
    named(LIFE_LIKE, "stains", "B3678/S235678", "Spreads into blots that come to rest."),
    named(LIFE_LIKE, "walled-cities", "B45678/S2345", "Dense soups seethe inside fixed walls."),
    named(LIFE_LIKE, "assimilation", "B345/S4567", "Dense soups harden into diamonds."),
    named(LIFE_LIKE, "vote", "B5678/S45678", "Each cell sides with the majority."),
    named(GENERATIONS, "brians-brain", "/2/3", "Three states, and spaceships everywhere."),
    named(GENERATIONS, "star-wars", "345/2/4", "Four states: fortresses under fire."),
    named(GENERATIONS, "frogs", "12/34/3", "Three states, with hopping spaceships."),
    named(GENERATIONS, "fireworks", "2/13/21", "Bursts with long, fading tails."),
    named(NON_TOTALISTIC, "tlife", "B3/S2-i34q", "Non-totalistic: the T-tetromino flies."),
    named(NON_TOTALISTIC, "just-friends", "B2-a/S12", "Born of two cells that do not touch."),
    named(NON_TOTALISTIC, "leaplife", "B2n3/S23-q", "Close to Life, with a small knight's-move spaceship."),
    named(
        HISTORY,
        "life-history",
        "LifeHistory",
        "Life, with a trace wherever a cell has lived. D picks marks and walls to draw.",
    ),
    named(HISTORY, "life-super", "LifeSuper", "LifeHistory with more trails and labels: 26 states."),
    named(
        B0,
        "antilife",
        "B0123478/S01234678",
        "Life in negative. On the open plane its holes are shown as cells.",
    ),
    named(
        B0,
        "strobe",
        "B017/S1",
        "A board flashes at every step. The open plane shows only what differs from the flashing.",
    ),
    named(HEXAGONAL, "hexlife", "B2/S34H", "Six neighbours to a cell."),
    named(HEXAGONAL, "callahan", "B2o/S2m34H", "Six neighbours, where their arrangement matters too."),
    named(
        LARGER_THAN_LIFE,
        "bosco",
        "R5,C0,M1,S34..58,B34..45,NM",
        "Cells see five cells away. Hollow bugs crawl about.",
    ),
    named(
        LARGER_THAN_LIFE,
        "bugsmovie",
        "R10,C0,M1,S123..212,B123..170,NM",
        "Bugs twice the size of Bosco's.",
    ),
    named(
        LARGER_THAN_LIFE,
        "majority",
        "R4,C0,M1,S41..81,B41..81,NM",
        "A vote among 81 cells. A half-full soup sets into smooth lands.",
    ),
    named(
        LARGER_THAN_LIFE,
        "waffle",
        "R7,C0,M1,S100..200,B75..170,NM",
        "A dense patch spreads into a fine lattice.",
    ),
    named(
        LARGER_THAN_LIFE,
        "globe",
        "R8,C0,M0,S163..223,B74..252,NM",
        "A dense patch swells into a marbled disc.",
    ),
    named(
        LARGER_THAN_LIFE,
        "modern-art",
        "R10,C255,M1,S2..3,B3..3,NM",
        "A very thin soup paints slowly fading rectangles.",
    ),
    named(RULE_TABLES, "wireworld", "WireWorld", "Electrons run along wires that you draw, and can compute."),
    named(
        RULE_TABLES,
        "langtons-ant",
        "Langtons-Ant",
        "An ant turns by the paint under it, and at last builds a road.",
    ),
    named(RULE_TABLES, "langtons-loops", "Langtons-Loops", "A loop of signals builds copies of itself."),
    named(ONE_DIMENSIONAL, "rule-30", "W30", "One row makes the next. One cell gives chaos."),
    named(ONE_DIMENSIONAL, "rule-90", "W90", "One row makes the next. One cell gives Sierpinski's triangle."),
    named(ONE_DIMENSIONAL, "rule-110", "W110", "One row makes the next, and that is enough to compute."),
];
