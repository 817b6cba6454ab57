//! Rules that people know by name.

use super::Rule;

pub struct NamedRule {
    pub family: &'static str,
    pub name: &'static str,
    pub notation: &'static str,
    pub about: &'static str,
}

impl NamedRule {
    /// Where a rule is in [`NAMED_RULES`].
    pub fn position(rule: Rule) -> Option<usize> {
        NAMED_RULES.iter().position(|named| Rule::parse(named.notation) == Ok(rule))
    }

    pub fn of(rule: Rule) -> Option<&'static Self> {
        Self::position(rule).map(|index| &NAMED_RULES[index])
    }

    /// Whether a name is one of ours that Golly would not know without a rule file.
    pub fn is_nickname(name: &str) -> bool {
        notation_of(name).is_some() && !name.eq_ignore_ascii_case("life")
    }

    /// The first whose name has `part` in it.
    pub fn containing(part: &str) -> Option<&'static Self> {
        let is_words = part.contains(|c: char| c.is_ascii_alphabetic()) && !part.contains('/');
        NAMED_RULES.iter().find(|named| is_words && bare_name(named.name).contains(&bare_name(part)))
    }
}

const fn rule(name: &'static str, notation: &'static str, about: &'static str) -> NamedRule {
    NamedRule { family: "Life and its kin", name, notation, about }
}

const fn of_family(family: &'static str, rule: NamedRule) -> NamedRule {
    NamedRule { family, ..rule }
}

const FADING: &str = "Generations: cells fade";
const ARRANGED: &str = "Non-totalistic: shape counts";
const MARKED: &str = "History: cells leave a mark";
const FLASHING: &str = "B0: empty space comes alive";
const HEXAGONAL: &str = "Hexagonal";
const LARGER: &str = "Larger than Life";
const TABLES: &str = "Rule tables";
const ONE_ROW: &str = "One-dimensional";

/// A family's rules stand together.
pub const NAMED_RULES: &[NamedRule] = &[
    rule("life", "B3/S23", "Conway's own rule."),
    rule("highlife", "B36/S23", "Much like Life, with a small replicator."),
    rule("day-and-night", "B3678/S34678", "Live and dead regions behave alike."),
    rule("seeds", "B2/S", "Nothing survives, yet nearly everything explodes."),
    rule("maze", "B3/S12345", "Grows into corridors."),
    rule("mazectric", "B3/S1234", "A maze with longer, straighter halls."),
    rule("life-without-death", "B3/S012345678", "Ink blots that send out ladders."),
    rule("2x2", "B36/S125", "Patterns of 2x2 blocks stay made of blocks."),
    rule("34-life", "B34/S34", "Many small oscillators; big soups explode."),
    rule("morley", "B368/S245", "Quiet, with many slow spaceships."),
    rule("diamoeba", "B35678/S5678", "Dense soups become restless diamonds."),
    rule("replicator", "B1357/S1357", "Every pattern makes copies of itself."),
    rule("coral", "B3/S45678", "Grows slowly into a reef."),
    rule("anneal", "B4678/S35678", "A half-full soup melts into smooth blobs."),
    rule("amoeba", "B357/S1358", "Seething blobs that barely hold together."),
    rule("coagulations", "B378/S235678", "Spreads, and clots as it goes."),
    rule("gnarl", "B1/S1", "One cell grows into a knotted square."),
    rule("drylife", "B37/S23", "Life with one more way to be born."),
    rule("pedestrian-life", "B38/S23", "Life with natural guns and puffers."),
    rule("eightlife", "B3/S238", "Life, but a cell in a full block lives on."),
    rule("honeylife", "B38/S238", "Life, with two rare cases changed."),
    rule("lowlife", "B3/S13", "Soups die away quickly."),
    rule("dotlife", "B3/S023", "Lone cells stay, and soups spread."),
    rule("flock", "B3/S12", "Settles into a scatter of dominoes."),
    rule("longlife", "B345/S5", "Small blobs with very long periods."),
    rule("serviettes", "B234/S", "A block grows into a Persian rug."),
    rule("stains", "B3678/S235678", "Spreads into blots that come to rest."),
    rule("walled-cities", "B45678/S2345", "Dense soups seethe inside fixed walls."),
    rule("assimilation", "B345/S4567", "Dense soups harden into diamonds."),
    rule("vote", "B5678/S45678", "Each cell sides with the majority."),
    of_family(FADING, rule("brians-brain", "/2/3", "Three states, and spaceships everywhere.")),
    of_family(FADING, rule("star-wars", "345/2/4", "Four states: fortresses under fire.")),
    of_family(FADING, rule("frogs", "12/34/3", "Three states, with hopping spaceships.")),
    of_family(FADING, rule("fireworks", "2/13/21", "Bursts with long, fading tails.")),
    of_family(ARRANGED, rule("tlife", "B3/S2-i34q", "Non-totalistic: the T-tetromino flies.")),
    of_family(ARRANGED, rule("just-friends", "B2-a/S12", "Born of two cells that do not touch.")),
    of_family(
        ARRANGED,
        rule("leaplife", "B2n3/S23-q", "Close to Life, with a small knight's-move spaceship."),
    ),
    of_family(
        MARKED,
        rule(
            "life-history",
            "LifeHistory",
            "Life, with a trace wherever a cell has lived. D picks marks and walls to draw.",
        ),
    ),
    of_family(MARKED, rule("life-super", "LifeSuper", "LifeHistory with more trails and labels: 26 states.")),
    of_family(
        FLASHING,
        rule(
            "antilife",
            "B0123478/S01234678",
            "Life in negative. On the open plane its holes are shown as cells.",
        ),
    ),
    of_family(
        FLASHING,
        rule(
            "strobe",
            "B017/S1",
            "A board flashes at every step. The open plane shows only what differs from the flashing.",
        ),
    ),
    of_family(HEXAGONAL, rule("hexlife", "B2/S34H", "Six neighbours to a cell.")),
    of_family(
        HEXAGONAL,
        rule("callahan", "B2o/S2m34H", "Six neighbours, where their arrangement matters too."),
    ),
    of_family(
        LARGER,
        rule("bosco", "R5,C0,M1,S34..58,B34..45,NM", "Cells see five cells away. Hollow bugs crawl about."),
    ),
    of_family(
        LARGER,
        rule("bugsmovie", "R10,C0,M1,S123..212,B123..170,NM", "Bugs twice the size of Bosco's."),
    ),
    of_family(
        LARGER,
        rule(
            "majority",
            "R4,C0,M1,S41..81,B41..81,NM",
            "A vote among 81 cells. A half-full soup sets into smooth lands.",
        ),
    ),
    of_family(
        LARGER,
        rule("waffle", "R7,C0,M1,S100..200,B75..170,NM", "A dense patch spreads into a fine lattice."),
    ),
    of_family(
        LARGER,
        rule("globe", "R8,C0,M0,S163..223,B74..252,NM", "A dense patch swells into a marbled disc."),
    ),
    of_family(
        LARGER,
        rule("modern-art", "R10,C255,M1,S2..3,B3..3,NM", "A very thin soup paints slowly fading rectangles."),
    ),
    of_family(
        TABLES,
        rule("wireworld", "WireWorld", "Electrons run along wires that you draw, and can compute."),
    ),
    of_family(
        TABLES,
        rule(
            "langtons-ant",
            "Langtons-Ant",
            "An ant turns by the paint under it, and at last builds a road.",
        ),
    ),
    of_family(TABLES, rule("langtons-loops", "Langtons-Loops", "A loop of signals builds copies of itself.")),
    of_family(ONE_ROW, rule("rule-30", "W30", "One row makes the next. One cell gives chaos.")),
    of_family(
        ONE_ROW,
        rule("rule-90", "W90", "One row makes the next. One cell gives Sierpinski's triangle."),
    ),
    of_family(ONE_ROW, rule("rule-110", "W110", "One row makes the next, and that is enough to compute.")),
];

const OTHER_NAMES: [(&str, &str); 7] = [
    ("conway", "life"),
    ("conwayslife", "life"),
    ("conwaysgameoflife", "life"),
    ("gameoflife", "life"),
    ("daynight", "day-and-night"),
    ("move", "morley"),
    ("flakes", "life-without-death"),
];

/// The notation for a name, whatever its case, spacing and punctuation.
pub fn notation_of(name: &str) -> Option<&'static str> {
    let key = bare_name(name);
    let key = OTHER_NAMES.iter().find(|(other, _)| *other == key).map_or(key, |(_, name)| bare_name(name));
    NAMED_RULES.iter().find(|rule| bare_name(rule.name) == key).map(|rule| rule.notation)
}

/// A name without its case, spaces and punctuation, which people never type the same way twice.
pub fn bare_name(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
