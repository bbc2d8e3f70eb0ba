//! A small game for each rule. Each uses only its own rule and those before it, so the first to fail
//! names the mistake.

use fogbound_planet::{Level, Mode};

use crate::case::Case;

/// A name, the rule, the map with `/` for a line break, and the input with `,` for one.
type Named = [&'static str; 4];

const BASIC: &[Named] = &[
    [
        "first-game",
        "The game prints the board, the status line and the prompt, takes a move for 1 oxygen, and is won at the spaceship.",
        "1 2 9 3 0/P P",
        "R",
    ],
    [
        "four-directions",
        "The player starts at the bottom left, and U, D, L and R move one cell up, down, left and right.",
        "2 3 20 3 0/P P P/P P P",
        "U,D,R,L,U,R,R",
    ],
    [
        "terrain-colours",
        "Plain, swamp and mountain cells each have their own colour.",
        "2 3 9 3 0/S M P/P P P",
        "R,R,U",
    ],
    [
        "swamp-cost",
        "A move costs the oxygen of the cell left: 2 for a swamp, and nothing extra for entering one.",
        "1 4 9 3 0/P S P P",
        "R,R,R",
    ],
    [
        "mountain-blocks",
        "A move into a mountain costs nothing, and prompts again with no message.",
        "2 2 9 3 0/M P/P P",
        "U,R,U",
    ],
    [
        "off-the-map",
        "A move off any edge costs nothing, and prompts again after the boundary message.",
        "2 2 9 3 0/P P/P P",
        "L,D,U,U,D,R,R,U",
    ],
    [
        "invalid-command",
        "A word that is not a move costs nothing, and prompts again after the invalid-command message.",
        "1 2 9 3 0/P P",
        "X,R",
    ],
    ["capitals-only", "A move in lower case is an invalid command.", "1 2 9 3 0/P P", "r,R"],
    [
        "whole-word",
        "A longer word is an invalid command, even if it starts with a move.",
        "1 2 9 3 0/P P",
        "Right,UD,R",
    ],
    ["first-word", "Only the first word of a line counts.", "1 2 9 3 0/P P", "R now"],
    ["oxygen-runs-out", "The game is lost when the oxygen reaches 0.", "1 4 2 3 0/P P P P", "R,R"],
    ["oxygen-below-zero", "Oxygen can go below 0, which is shown and loses.", "1 3 1 3 0/S P P", "R"],
    ["last-oxygen-wins", "Reaching the spaceship with 1 oxygen left wins.", "1 2 2 3 0/P P", "R"],
    ["no-oxygen-at-spaceship", "Reaching the spaceship with no oxygen left loses.", "1 2 1 3 0/P P", "R"],
    [
        "large-numbers",
        "Row and column numbers are never padded, and a number in the map may have several digits.",
        "11 12 100 10 0/P P P P P P P P P P P P/P P P P P P P P P P P P/P P P P P P P P P P P P/P P P P P P P P P P P P/P P P P P P P P P P P P/P P P P P P P P P P P P/P P P P P P P P P P P P/P P P P P P P P P P P P/P P P P P P P P P P P P/P P P P P P P P P P P P/P P P P P P P P P P P P",
        "U,U,U,U,U,U,U,U,U,U,R,R,R,R,R,R,R,R,R,R,R",
    ],
    [
        "goblin-walks",
        "After the player's move a goblin takes the next step of its route, and says which cell it enters.",
        "3 3 9 3 1/P P P/P P P/P P P/0 0 R D L U",
        "R,R,U,U",
    ],
    [
        "route-repeats",
        "A goblin starts its route again after the last step.",
        "2 4 9 3 1/P P P P/P P P P/0 0 R L",
        "R,R,R,U",
    ],
    [
        "goblin-in-swamp",
        "A goblin crosses a swamp like any other cell, and is drawn in the swamp's colour.",
        "2 3 9 3 1/P S P/P P P/0 0 R L",
        "R,R,U",
    ],
    [
        "goblin-order",
        "Goblins move in the order of the map file.",
        "2 5 9 3 2/P P P P P/P P P P P/0 2 R L/0 0 R L",
        "R,R,R,R,U",
    ],
    [
        "round-runs-to-its-end",
        "The goblins still move in the round in which the player loses.",
        "2 3 1 3 1/P P P/P P P/0 0 R L",
        "R",
    ],
    [
        "goblin-at-edge",
        "A goblin that tries to leave the map stays, and the boundary message is printed.",
        "1 4 2 3 1/P P P P/0 3 U D",
        "R,R",
    ],
    [
        "goblin-at-mountain",
        "A goblin that tries to enter a mountain stays, with no message.",
        "2 4 9 3 1/M P M P/P P P P/0 1 L R",
        "R,R,R,U",
    ],
    [
        "blocked-route-advances",
        "A goblin's route advances even when its step fails.",
        "2 3 9 3 1/P P P/P P P/0 1 U D D U",
        "R,R,U",
    ],
    [
        "refused-move-is-no-round",
        "Goblins do not move after an invalid command or a refused move.",
        "3 3 9 3 1/P P P/M P P/P P P/0 0 R L",
        "X,L,U,R,R,U,U",
    ],
    [
        "player-meets-goblin",
        "Walking onto a goblin kills it, for good, and costs 1 HP.",
        "1 4 9 3 1/P P P P/0 1 R L",
        "R,R,R",
    ],
    [
        "goblin-meets-player",
        "A goblin that walks into the player dies, for good, and the player loses 1 HP.",
        "1 4 9 3 1/P P P P/0 2 L R",
        "R,R,R",
    ],
    [
        "goblins-after-a-death",
        "The other goblins still move in the round in which one dies.",
        "2 4 9 3 2/P P P P/P P P P/1 2 L R/0 0 R L",
        "R,R,R,U",
    ],
    ["hp-runs-out", "The game is lost when the HP reach 0.", "1 3 9 1 1/P P P/0 1 R L", "R"],
    [
        "hit-at-spaceship",
        "The goblins still move when the player has reached the spaceship, and a hit there that leaves some HP wins.",
        "2 3 9 2 1/P P P/P P P/0 1 L R R L",
        "R,R,U",
    ],
    ["no-hp-at-spaceship", "Being at the spaceship with no HP left loses.", "1 2 9 1 1/P P/0 1 L R", "R"],
    [
        "over-at-the-start",
        "The test for a win or a loss is made before the first round too.",
        "1 1 9 3 0/P",
        "",
    ],
];

const EXTENSION: &[Named] = &[
    [
        "trap-count",
        "A trap is drawn as a blank in its own style, and the status line counts the traps beside the player.",
        "2 4 9 3 0 1 0/P P P P/P P P P/0 1",
        "R,L,R,R,R,U",
    ],
    [
        "trap-count-of-eight",
        "The count covers all eight neighbours, diagonal ones included, and nothing further.",
        "3 4 20 3 0 5 0/P P P P/P P P P/P P P P/0 0/0 1/0 2/1 0/2 2",
        "R,U,R,R,U",
    ],
    [
        "trap-count-at-edges",
        "Cells beyond an edge hold no traps: the count does not wrap round the map.",
        "4 4 9 3 0 2 0/P P P P/P P P P/P P P P/P P P P/3 3/3 2",
        "U,U,U,R,R,R",
    ],
    [
        "trap-springs",
        "Walking onto a trap costs 1 HP and a further 1 oxygen, and the trap goes.",
        "1 4 9 3 0 1 0/P P P P/0 1",
        "R,R,L,R,R",
    ],
    [
        "trap-in-swamp",
        "A trap in a swamp is drawn in the swamp's colour, and the swamp stays when the trap goes.",
        "1 4 9 3 0 1 0/P S P P/0 1",
        "R,R,R",
    ],
    [
        "trap-takes-last-oxygen",
        "The oxygen that a trap takes can lose the game.",
        "1 3 2 3 0 1 0/P P P/0 1",
        "R",
    ],
    [
        "goblin-in-trap",
        "A goblin that walks into a trap dies, and the trap goes.",
        "2 4 9 3 1 1 0/P P P P/P P P P/0 0 R L/0 1",
        "R,R,R,U",
    ],
    [
        "volcano-counts-down",
        "A volcano shows its frequency at the start, and 1 less after each round.",
        "3 4 9 3 0 0 1/M P P P/P P P P/P P P P/0 0 12",
        "R,R,R,U,U",
    ],
    [
        "volcano-erupts",
        "At 0 a volcano erupts and starts again from its frequency. It reaches no further than its neighbours.",
        "3 4 9 3 0 0 1/M P P P/P P P P/P P P P/0 0 2",
        "R,R,R,U,U",
    ],
    [
        "volcano-blocks-player",
        "A move into a volcano costs nothing, counts nothing down, and prompts again with no message.",
        "2 2 9 3 0 0 1/M P/P P/0 0 9",
        "U,R,U",
    ],
    [
        "volcano-blocks-goblin",
        "A goblin that tries to enter a volcano stays, with no message.",
        "2 4 9 3 1 0 1/M P M P/P P P P/0 1 L R/0 2 9",
        "R,R,R,U",
    ],
    [
        "eruption-hurts",
        "An eruption costs a player beside the volcano 1 HP.",
        "2 4 9 3 0 0 1/P P M P/P P P P/0 2 2",
        "R,R,R,U",
    ],
    [
        "eruption-reaches-diagonals",
        "An eruption reaches the diagonal neighbours too.",
        "2 4 9 3 0 0 1/M P P P/P P P P/0 0 1",
        "R,R,R,U",
    ],
    [
        "eruption-kills-goblins",
        "Volcanoes come after the goblins' moves, and kill those beside them, with no message.",
        "3 5 9 3 1 0 1/M P P P P/P P P P P/P P P P P/0 2 L R/0 0 1",
        "R,R,R,R,U,U",
    ],
    [
        "eruption-spares-traps",
        "An eruption leaves traps as they are.",
        "3 4 9 3 0 1 1/M P P P/P P P P/P P P P/0 1/0 0 1",
        "R,R,R,U,U",
    ],
    [
        "two-eruptions",
        "Each eruption has its message and costs its own HP, which can go below 0.",
        "2 4 9 1 0 0 2/M M P P/P P P P/0 0 1/0 1 1",
        "R",
    ],
    [
        "eruption-at-spaceship",
        "Volcanoes still erupt when the player has reached the spaceship, and can take the last HP there.",
        "2 2 9 1 0 0 1/M P/P P/0 0 2",
        "R,U",
    ],
];

pub(crate) fn cases(mode: Mode) -> impl Iterator<Item = Case> {
    let further = if mode == Mode::Extension { EXTENSION } else { &[] };
    BASIC.iter().chain(further).map(move |&[name, rule, map, input]| Case {
        name: name.to_owned(),
        rule,
        level: map.replace('/', "\n").parse::<Level>().expect("the tests read every case").in_mode(mode),
        lines: input.split_terminator(',').map(String::from).collect(),
        sketch: None,
    })
}
