//! A small game for each rule. Each uses only its own rule and those before it, so the first to fail
//! names the mistake. These are templates, which `variation` makes different for each seed.

use fogbound_engine::Rng;
use fogbound_planet::{Level, Mode};

use super::case::Case;
use super::variation::Variation;
use super::{COMMANDS, ENDINGS, GAMES, GOBLINS, MOVEMENT, TRAPS, VOLCANOES};

/// A name, the group, the rule, the map with `/` for a line break, and the input with `,` for one.
/// In the input, `|` stands between lines of which one is drawn.
type Named = [&'static str; 5];

const BASIC: &[Named] = &[
    [
        "first-game",
        MOVEMENT,
        "The game prints the board, the status line and the prompt, takes a move for 1 oxygen, and is won at the spaceship.",
        "1 2 9 3 0/P P",
        "R",
    ],
    [
        "four-directions",
        MOVEMENT,
        "The player starts at the bottom left, and U, D, L and R move one cell up, down, left and right.",
        "2 3 20 3 0/P P P/P P P",
        "U,D,R,L,U,R,R",
    ],
    [
        "terrain-colours",
        MOVEMENT,
        "Plain, swamp and mountain cells each have their own colour.",
        "2 3 9 3 0/S M P/P P P",
        "R,R,U",
    ],
    [
        "swamp-cost",
        MOVEMENT,
        "A move costs the oxygen of the cell left: 2 for a swamp, and nothing extra for entering one.",
        "1 4 9 3 0/P S P P",
        "R,R,R",
    ],
    [
        "mountain-blocks",
        COMMANDS,
        "A move into a mountain costs nothing, and prompts again with no message.",
        "2 2 9 3 0/M P/P P",
        "U,R,U",
    ],
    [
        "off-the-map",
        COMMANDS,
        "A move off any edge costs nothing, and prompts again after the boundary message.",
        "2 2 9 3 0/P P/P P",
        "L,D,U,U,D,R,R,U",
    ],
    [
        "invalid-command",
        COMMANDS,
        "A word that is not a move costs nothing, and prompts again after the invalid-command message.",
        "1 2 9 3 0/P P",
        "B|C|F|J|K|N|X|Y|Z,R",
    ],
    ["capitals-only", COMMANDS, "A move in lower case is an invalid command.", "1 2 9 3 0/P P", "r,R"],
    [
        "whole-word",
        COMMANDS,
        "A longer word is an invalid command, even if it starts with a move.",
        "1 2 9 3 0/P P",
        "Right|Run|Rover|Rush|Rocket|Roll,UD,R",
    ],
    [
        "first-word",
        COMMANDS,
        "A line with more words after the move is either that move or an invalid command.",
        "1 2 9 3 0/P P",
        "R now|R please|R again|R next|R first,R",
    ],
    ["oxygen-runs-out", ENDINGS, "The game is lost when the oxygen reaches 0.", "1 4 2 3 0/P P P P", "R,R"],
    [
        "oxygen-below-zero",
        ENDINGS,
        "Oxygen can go below 0, which is shown and loses.",
        "1 3 1 3 0/S P P",
        "R",
    ],
    ["last-oxygen-wins", ENDINGS, "Reaching the spaceship with 1 oxygen left wins.", "1 2 2 3 0/P P", "R"],
    [
        "no-oxygen-at-spaceship",
        ENDINGS,
        "Reaching the spaceship with no oxygen left loses.",
        "1 2 1 3 0/P P",
        "R",
    ],
    [
        "large-numbers",
        MOVEMENT,
        "Row and column numbers are never padded, and a number in the map may have several digits.",
        "11 12 100 10 0/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP",
        "U,U,U,U,U,U,U,U,U,U,R,R,R,R,R,R,R,R,R,R,R",
    ],
    [
        "goblin-walks",
        GOBLINS,
        "After the player's move a goblin takes the next step of its route, and says which cell it enters.",
        "3 3 9 3 1/P P P/P P P/P P P/0 0 R D L U",
        "R,R,U,U",
    ],
    [
        "route-repeats",
        GOBLINS,
        "A goblin starts its route again after the last step.",
        "2 4 9 3 1/P P P P/P P P P/0 0 R L",
        "R,R,R,U",
    ],
    [
        "goblin-in-swamp",
        GOBLINS,
        "A goblin crosses a swamp like any other cell, and is drawn in the swamp's colour.",
        "2 3 9 3 1/P S P/P P P/0 0 R L",
        "R,R,U",
    ],
    [
        "goblin-order",
        GOBLINS,
        "Goblins move in the order of the map file.",
        "2 5 9 3 2/P P P P P/P P P P P/0 2 R L/0 0 R L",
        "R,R,R,R,U",
    ],
    [
        "round-runs-to-its-end",
        GOBLINS,
        "The goblins still move in the round in which the player loses.",
        "2 3 1 3 1/P P P/P P P/0 0 R L",
        "R",
    ],
    [
        "goblin-at-edge",
        GOBLINS,
        "A goblin that tries to leave the map stays, and the boundary message is printed.",
        "1 4 2 3 1/P P P P/0 3 U D",
        "R,R",
    ],
    [
        "goblin-at-mountain",
        GOBLINS,
        "A goblin that tries to enter a mountain stays, with no message.",
        "2 4 9 3 1/M P M P/P P P P/0 1 L R",
        "R,R,R,U",
    ],
    [
        "blocked-route-advances",
        GOBLINS,
        "A goblin's route advances even when its step fails.",
        "2 3 9 3 1/P P P/P P P/0 1 U D D U",
        "R,R,U",
    ],
    [
        "refused-move-is-no-round",
        COMMANDS,
        "Goblins do not move after an invalid command or a refused move.",
        "3 3 9 3 1/P P P/M P P/P P P/0 0 R L",
        "B|C|F|J|K|N|X|Y|Z,L,U,R,R,U,U",
    ],
    [
        "player-meets-goblin",
        GOBLINS,
        "Walking onto a goblin kills it, for good, and costs 1 HP.",
        "1 4 9 3 1/P P P P/0 1 R L",
        "R,R,R",
    ],
    [
        "goblin-meets-player",
        GOBLINS,
        "A goblin that walks into the player dies, for good, and the player loses 1 HP.",
        "1 4 9 3 1/P P P P/0 2 L R",
        "R,R,R",
    ],
    [
        "goblins-after-a-death",
        GOBLINS,
        "The other goblins still move in the round in which one dies.",
        "2 4 9 3 2/P P P P/P P P P/1 2 L R/0 0 R L",
        "R,R,R,U",
    ],
    ["hp-runs-out", ENDINGS, "The game is lost when the HP reach 0.", "1 3 9 1 1/P P P/0 1 R L", "R"],
    [
        "hit-at-spaceship",
        ENDINGS,
        "The goblins still move when the player has reached the spaceship, and a hit there that leaves some HP wins.",
        "2 3 9 2 1/P P P/P P P/0 1 L R R L",
        "R,R,U",
    ],
    [
        "no-hp-at-spaceship",
        ENDINGS,
        "Being at the spaceship with no HP left loses.",
        "1 2 9 1 1/P P/0 1 L R",
        "R",
    ],
    [
        "over-at-the-start",
        ENDINGS,
        "The test for a win or a loss is made before the first round too.",
        "1 1 9 3 0/P",
        "",
    ],
    [
        "tall-map",
        MOVEMENT,
        "A map may have more rows than columns, and as few as one column.",
        "3 1 9 3 0/P/P/P",
        "U,U",
    ],
    [
        "move-after-a-word",
        COMMANDS,
        "A line that starts with another word is an invalid command, even if a move follows.",
        "1 2 9 3 0/P P",
        "go R|move R|step R|then R|walk R,R",
    ],
    [
        "lost-at-the-start",
        ENDINGS,
        "A game that starts with no oxygen is lost before the first prompt.",
        "1 2 0 3 0/P P",
        "",
    ],
    [
        "goblin-at-side-edges",
        GOBLINS,
        "The left and right edges stop a goblin too.",
        "3 1 2 3 1/P/P/P/0 0 L R",
        "U,D",
    ],
    [
        "long-route",
        GOBLINS,
        "A route may have any number of steps.",
        "2 7 13 3 1/P P P P P P P/P P P P P P P/0 0 R R R R R R L L L L L L",
        "R,L,R,L,R,L,R,L,R,L,R,L,R",
    ],
    [
        "ten-goblins",
        GOBLINS,
        "The number of goblins may have two digits.",
        "3 10 1 3 10/PPPPPPPPPP/PPPPPPPPPP/PPPPPPPPPP/0 0 D U/0 1 D U/0 2 D U/0 3 D U/0 4 D U/0 5 D U/0 6 D U/0 7 D U/0 8 D U/0 9 D U",
        "R",
    ],
    [
        "far-goblin",
        GOBLINS,
        "A goblin's row and column may have two digits.",
        "11 12 20 1 1/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/10 11 L R",
        "R,R,R,R,R,R,R,R,R,R",
    ],
    [
        "trailing-spaces",
        MOVEMENT,
        "A goblin's line in the map may end in a space, and the last line needs no line break.",
        "2 3 9 3 1/P P P/P P P/0 0 R L ",
        "R,R,U",
    ],
    [
        "full-size-game",
        GAMES,
        "All the basic rules together, on a map of the course's size.",
        "9 10 30 4 4/PPMPPPSSPP/PPMPPPPSPP/SPPPMMPPPP/SSPPPMPPMP/PPPSPPPPMP/PMPSSPPPPP/PMPPPPMPSS/PPPPPPMPPS/PPSSPPPPPP/0 0 R D L U/7 4 L R/4 6 U U U D D D/1 8 R L",
        "R,R,R,R,U,U,R,U,R,R,U,U,U,R,R,U,U",
    ],
];

const EXTENSION: &[Named] = &[
    [
        "trap-count",
        TRAPS,
        "A trap is drawn as a blank, and the status line counts the traps beside the player.",
        "2 4 9 3 0 1 0/P P P P/P P P P/0 1",
        "R,L,R,R,R,U",
    ],
    [
        "trap-count-of-eight",
        TRAPS,
        "The count covers all eight neighbours, diagonal ones included, and nothing further.",
        "3 4 20 3 0 5 0/P P P P/P P P P/P P P P/0 0/0 1/0 2/1 0/2 2",
        "R,U,R,R,U",
    ],
    [
        "trap-count-at-edges",
        TRAPS,
        "Cells beyond an edge hold no traps: the count does not wrap round the map.",
        "4 4 9 3 0 2 0/P P P P/P P P P/P P P P/P P P P/3 3/3 2",
        "U,U,U,R,R,R",
    ],
    [
        "trap-springs",
        TRAPS,
        "Walking onto a trap costs 1 HP and a further 1 oxygen, and the trap goes.",
        "1 4 9 3 0 1 0/P P P P/0 1",
        "R,R,L,R,R",
    ],
    [
        "trap-in-swamp",
        TRAPS,
        "A trap in a swamp is drawn in the swamp's colour, and the swamp stays when the trap goes.",
        "1 4 9 3 0 1 0/P S P P/0 1",
        "R,R,R",
    ],
    [
        "trap-takes-last-oxygen",
        TRAPS,
        "The oxygen that a trap takes can lose the game.",
        "1 3 2 3 0 1 0/P P P/0 1",
        "R",
    ],
    [
        "goblin-in-trap",
        TRAPS,
        "A goblin that walks into a trap dies, and the trap goes.",
        "2 4 9 3 1 1 0/P P P P/P P P P/0 0 R L/0 1",
        "R,R,R,U",
    ],
    [
        "volcano-counts-down",
        VOLCANOES,
        "A volcano shows its frequency at the start, and 1 less after each round.",
        "3 4 9 3 0 0 1/M P P P/P P P P/P P P P/0 0 12",
        "R,R,R,U,U",
    ],
    [
        "volcano-erupts",
        VOLCANOES,
        "At 0 a volcano erupts and starts again from its frequency. It reaches no further than its neighbours.",
        "3 4 9 3 0 0 1/M P P P/P P P P/P P P P/0 0 2",
        "R,R,R,U,U",
    ],
    [
        "volcano-blocks-player",
        VOLCANOES,
        "A move into a volcano costs nothing, counts nothing down, and prompts again with no message.",
        "2 2 9 3 0 0 1/M P/P P/0 0 9",
        "U,R,U",
    ],
    [
        "volcano-blocks-goblin",
        VOLCANOES,
        "A goblin that tries to enter a volcano stays, with no message.",
        "2 4 9 3 1 0 1/M P M P/P P P P/0 1 L R/0 2 9",
        "R,R,R,U",
    ],
    [
        "eruption-hurts",
        VOLCANOES,
        "An eruption costs a player beside the volcano 1 HP.",
        "2 4 9 3 0 0 1/P P M P/P P P P/0 2 2",
        "R,R,R,U",
    ],
    [
        "eruption-reaches-diagonals",
        VOLCANOES,
        "An eruption reaches the diagonal neighbours too.",
        "2 4 9 3 0 0 1/M P P P/P P P P/0 0 1",
        "R,R,R,U",
    ],
    [
        "eruption-kills-goblins",
        VOLCANOES,
        "Volcanoes come after the goblins' moves, and kill those beside them, with no message.",
        "3 5 9 3 1 0 1/M P P P P/P P P P P/P P P P P/0 2 L R/0 0 1",
        "R,R,R,R,U,U",
    ],
    [
        "eruption-spares-traps",
        VOLCANOES,
        "An eruption leaves traps as they are.",
        "3 4 9 3 0 1 1/M P P P/P P P P/P P P P/0 1/0 0 1",
        "R,R,U,U,R",
    ],
    [
        "two-eruptions",
        VOLCANOES,
        "Each eruption has its message and costs its own HP, which can go below 0.",
        "2 4 9 1 0 0 2/M M P P/P P P P/0 0 1/0 1 1",
        "R",
    ],
    [
        "eruption-at-spaceship",
        VOLCANOES,
        "Volcanoes still erupt when the player has reached the spaceship, and can take the last HP there.",
        "2 2 9 1 0 0 1/M P/P P/0 0 2",
        "R,U",
    ],
    [
        "far-trap",
        TRAPS,
        "A trap's row and column may have two digits.",
        "11 12 20 1 0 1 0/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/10 11",
        "R,R,R,R,R,R,R,R,R,R,R",
    ],
    [
        "ten-traps",
        TRAPS,
        "The number of traps may have two digits.",
        "1 12 9 1 0 10 0/PPPPPPPPPPPP/0 10/0 9/0 8/0 7/0 6/0 5/0 4/0 3/0 2/0 1",
        "R",
    ],
    [
        "eruption-reaches-all-eight",
        VOLCANOES,
        "An eruption reaches each of the eight neighbours.",
        "3 3 20 11 0 0 1/P P P/P M P/P P P/1 1 1",
        "R,R,U,D,L,L,U,U,R,R",
    ],
    [
        "eruption-hits-everyone",
        VOLCANOES,
        "One eruption kills every goblin beside the volcano, and hurts the player as well.",
        "3 3 2 3 2 0 1/P P P/P M P/P P P/0 0 D U/0 2 D U/1 1 1",
        "R,R",
    ],
    [
        "far-volcano",
        VOLCANOES,
        "A volcano's row, column and frequency may have two digits.",
        "11 12 20 1 0 0 1/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPM/10 11 10",
        "R,R,R,R,R,R,R,R,R,R",
    ],
    [
        "ten-volcanoes",
        VOLCANOES,
        "Each volcano has its own countdown, and their number may have two digits.",
        "2 11 3 3 0 0 10/MMMMMMMMMMP/PPPPPPPPPPP/0 9 11/0 8 10/0 7 9/0 6 8/0 5 7/0 4 6/0 3 5/0 2 4/0 1 3/0 0 2",
        "R,L,R",
    ],
    [
        "both-below-zero",
        VOLCANOES,
        "The game is lost when the oxygen and the HP go below 0 in the same round.",
        "2 3 1 1 0 1 1/M P P/P P P/1 1/0 0 1",
        "R",
    ],
    [
        "trailing-spaces",
        MOVEMENT,
        "The header and the lines of goblins, traps and volcanoes may end in a space, and the last line needs no line break.",
        "2 5 9 3 1 1 1 /P P P M P/P P P P P/0 0 R L /0 2 /0 3 9 ",
        "R,R,R,R,U",
    ],
    [
        "full-size-extension",
        GAMES,
        "All the rules together, on a map of the course's size.",
        "9 10 30 6 4 3 2/PPMPPPSSPP/PPMPPPPSPP/SPPPMMPPPP/SSPPPMPPMP/PPPSPPPPMP/PMPSSPPPPP/PMPPPPMPSS/PPPPPPMPPS/PPSSPPPPPP/0 0 R D L U/7 4 L R/4 6 U U U D D D/1 8 R L/6 5/1 1/7 1/3 8 4/6 6 7",
        "R,R,R,R,U,U,R,U,R,R,U,U,U,R,R,U,U",
    ],
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    BASIC.iter().chain(EXTENSION).map(|&[name, ..]| name)
}

pub(super) fn cases(mode: Mode, seed: u64) -> impl Iterator<Item = Case> {
    // The random games have the low streams.
    let mut rng = Rng::stream(seed, u64::MAX - mode as u64);
    let mut variation = Variation::default();
    table(mode).map(move |named @ &[_, _, _, map, _]| {
        let mut template = template(named, mode, &mut rng);
        let mut case = variation.vary(&template, &mut rng);
        if map.ends_with(' ') {
            template.map = spelled_like(map, &template.map);
            case.map = spelled_like(map, &case.map);
        }
        case.template = Some(Box::new(template));
        case
    })
}

fn table(mode: Mode) -> impl Iterator<Item = &'static Named> {
    BASIC.iter().chain(if mode == Mode::Extension { EXTENSION } else { &[] })
}

fn template(&[name, group, rule, map, input]: &Named, mode: Mode, rng: &mut Rng) -> Case {
    let level: Level = map.replace('/', "\n").parse().expect("the tests read every case");
    let draw = |choices: &str| rng.pick(&choices.split('|').collect::<Vec<_>>()).map(ToString::to_string);
    let lines = input.split_terminator(',').filter_map(draw).collect();
    Case::new(name, rule, group, level.in_mode(mode), lines)
}

/// `map` with the spaces that end the lines of an `untidy` template, and with no last line break.
fn spelled_like(untidy: &str, map: &str) -> String {
    let has_untidy_header = untidy.split('/').next().is_some_and(|header| header.ends_with(' '));
    let spell = |(index, line): (usize, &str)| {
        let is_terrain = line.starts_with(char::is_alphabetic);
        let is_untidy = if index == 0 { has_untidy_header } else { !is_terrain };
        if is_untidy { format!("{line} ") } else { line.to_owned() }
    };
    map.lines().enumerate().map(spell).collect::<Vec<_>>().join("\n")
}
