//! Seeded, awkward, legal positions of each game, with the slow jobs that can be asked of them. The tests use this
//! file too.

use std::fmt::Write;
use std::hint::black_box;
use std::rc::Rc;

use fogbound_app::Job;
use fogbound_app::games::battleship::OceanCheckJob;
use fogbound_app::games::planet::MapCheckJob;
use fogbound_battleship::{
    self as battleship, Announce, Battleship, DuelSkill, Ocean, OceanDraft, Odds, PaperGame, Ship, ShipClass,
};
use fogbound_encounter::Encounter;
use fogbound_engine::{AdvisorCache, Budget, Game, Notation, Presentation, Rng, Session, Skill};
use fogbound_planet::{self as planet, Builder, Cell, Check, Direction, Planet, Pos, Solver};
use serde::de::DeserializeOwned;
use serde_json::json;

/// The choices that make a case. Each has a seed of its own, so that a search can change one and keep the rest.
pub(crate) struct Dials<'a> {
    seeds: std::slice::Iter<'a, u64>,
    /// What was chosen, in words.
    pub(crate) about: String,
}

impl<'a> Dials<'a> {
    /// No case makes more choices.
    pub(crate) const COUNT: usize = 14;

    pub(crate) fn new(seeds: &'a [u64]) -> Self {
        Self { seeds: seeds.iter(), about: String::new() }
    }

    fn rng(&mut self) -> Rng {
        Rng::new(*self.seeds.next().unwrap())
    }

    fn pick<T: Copy + std::fmt::Debug>(&mut self, name: &str, choices: &[T]) -> T {
        let choice = *self.rng().pick(choices).unwrap();
        write!(self.about, "{name} {choice:?}; ").unwrap();
        choice
    }
}

/// Each by its name. Those that take no budget have one of their own.
pub(crate) type Jobs = Vec<(&'static str, Box<dyn Fn(&Budget<'_>)>)>;

fn add<T: 'static, R>(
    jobs: &mut Jobs,
    name: &'static str,
    input: &Rc<T>,
    job: impl Fn(&T, &Budget<'_>) -> R + 'static,
) {
    let input = Rc::clone(input);
    jobs.push((name, Box::new(move |budget| drop(black_box(job(&input, budget))))));
}

/// An editor's check, from the text that the site's workers pass round.
fn add_check<J: Job + DeserializeOwned>(jobs: &mut Jobs, job: &serde_json::Value) {
    add(jobs, "editor's check", &Rc::new(job.to_string()), |text, budget| {
        serde_json::from_str::<J>(text).unwrap().work(budget).ok()
    });
}

/// The jobs that every game has, with nothing cached. `None` if the game is over.
fn advice<G: Presentation + 'static>(game: Session<G>, rng: &mut Rng) -> Option<(Jobs, Rc<Session<G>>)> {
    let (action, game, mut jobs) = (rng.pick(&game.legal())?.clone(), Rc::new(game), Jobs::new());
    add(&mut jobs, "hint", &game, |game, budget| {
        G::advise_within(game.view(), budget, &AdvisorCache::default(), Notation::default())
    });
    add(&mut jobs, "reviewed move", &game, move |game, budget| {
        G::appraise_within(game.view(), &action, budget, &AdvisorCache::default(), Notation::default())
    });
    if G::OVERLAY.is_some() {
        add(&mut jobs, "overlay", &game, |game, budget| json!(G::overlay(game.view(), budget).is_some()));
    }
    Some((jobs, game))
}

/// A map with one of these `sides`.
pub(crate) fn planet_level(dials: &mut Dials<'_>, sides: &[u32]) -> Option<planet::Level> {
    let side = dials.pick("side", sides);
    let mut builder = Builder::new(
        side,
        side,
        dials.pick("oxygen", &[6 * side, 1_000_000, 1_000_000]),
        dials.pick("HP", &[2, 6, 1_000_000]),
    )
    .ok()?;
    let [mountains, goblins, traps, volcanoes] = ["mountains", "goblins", "traps", "volcanoes"]
        .map(|things| dials.pick(&format!("{things} per 1,000 cells"), &[0, 2, 20, 45, 100, 240]));
    let routes = dials.pick("routes", &["pacing", "still", "drifting"]);
    let frequencies =
        dials.pick("frequencies", &[&[3, 4, 6][..], &[1, 7, 9, 11], &[97, 251, 499], &[999_983]]);
    let guard = dials.pick("at the spaceship", &["nothing", "goblin", "trap", "lava", "two volcanoes"]);
    let (mut rng, grid) = (dials.rng(), builder.grid());
    let (spaceship, last) = (grid.spaceship(), grid.cols() - 1);
    match guard {
        "goblin" => builder.goblin(spaceship, [Direction::Up]),
        "trap" => builder.trap(spaceship),
        "lava" => builder.volcano(Pos::new(1, last - 1), 1),
        "two volcanoes" => builder.volcano(Pos::new(1, last - 1), 2).volcano(Pos::new(1, last), 3),
        _ => &mut builder,
    };
    let is_by = |pos: Pos, end: Pos| pos == end || pos.is_neighbour(end);
    let mut goblins_left = if side <= 64 { 199 } else { u32::MAX };
    for pos in grid.cells().filter(|&pos| !is_by(pos, grid.start()) && !is_by(pos, spaceship)) {
        if rng.chance(mountains, 1000) {
            builder.terrain(pos, Cell::Mountain).ok()?;
        } else if rng.chance(volcanoes, 1000) {
            builder.volcano(pos, *rng.pick(frequencies)?);
        } else if rng.chance(traps, 1000) {
            builder.trap(pos);
        } else if rng.chance(goblins, 1000) && goblins_left > 0 {
            goblins_left -= 1;
            let steps = rng.between(1, 6) as usize;
            let route = match routes {
                "pacing" => [vec![Direction::Right; steps], vec![Direction::Left; steps]].concat(),
                "still" => vec![Direction::Up, Direction::Down],
                _ => (0..2 * steps + 1).map(|_| Direction::ALL[rng.below(4) as usize]).collect(),
            };
            builder.goblin(pos, route);
        } else if rng.chance(1, 8) {
            builder.terrain(pos, Cell::Swamp).ok()?;
        }
    }
    builder.build().ok()
}

pub(crate) fn planet(dials: &mut Dials<'_>, sides: &[u32]) -> Option<Jobs> {
    let level = planet_level(dials, sides)?;
    let (map, mut game, mut rng) = (level.map(), Session::<Planet>::new(level.clone()), dials.rng());
    // A long walk in straight runs leaves a web of counts, which is the hardest to reason about.
    let moves = dials.pick("moves", &[0, 40, 2_000, 200_000]);
    let mut heading = Direction::Up;
    for _ in 0..moves.min(10_000_000 / (1 + map.patrols().len() + map.volcanoes().len())) {
        if rng.chance(1, 8) || game.apply(heading).is_err() {
            heading = *rng.pick(&game.legal())?;
        }
        if game.status().is_over() {
            game.undo().ok()?;
            break;
        }
    }
    let (mut jobs, _) = advice(game, &mut rng)?;
    if map.grid().rows() <= 64 {
        add_check::<MapCheckJob>(&mut jobs, &json!(json!(level).to_string()));
    }
    add(&mut jobs, "planet check", &Rc::new(level), |level, budget| {
        Check::new(level, Solver::new().stop_at_first_win(), budget)
    });
    Some(jobs)
}

pub(crate) fn battleship(dials: &mut Dials<'_>) -> Option<Jobs> {
    let (rows, cols) =
        dials.pick("size", &[(4, 4), (8, 16), (11, 11), (11, 11), (10, 12), (14, 14), (26, 26)]);
    let (ships, touching) =
        (dials.pick("ships", &[2, 4, 5, 5, 7, 10, 20]), dials.pick("touching", &[true, false]));
    let (shortest, longest) = dials.pick("sizes", &[(1, 2), (2, 2), (1, 4), (2, 5), (3, 9), (10, 16)]);
    let announce = dials.pick("announce", &[Announce::default(), Announce::Sunk, Announce::None]);
    let mut rng = dials.rng();
    let sizes: Vec<_> = (0..ships).map(|_| rng.between(shortest, longest) as usize).collect();
    let fleet = sizes.iter().zip('A'..).map(|(&size, name)| ShipClass::new(&name.to_string(), size).unwrap());
    let ocean = Ocean::new(rows, cols, touching, fleet.collect()).ok()?.announcing(announce);

    let mut jobs = Jobs::new();
    let ships: Vec<_> = sizes.iter().map(|size| json!({ "name": "Ship", "size": size })).collect();
    let draft: OceanDraft =
        serde_json::from_value(json!({ "rows": rows, "cols": cols, "touching": touching, "ships": ships }))
            .ok()?;
    add_check::<OceanCheckJob>(&mut jobs, &json!({ "draft": draft, "seed": 1 }));
    add(&mut jobs, "computer's placing", &Rc::new(ocean.clone()), |ocean, _| {
        Skill::Hard.place(ocean, &[], 1)
    });
    let Ok(level) = battleship::Level::random(ocean.clone(), &mut rng) else { return Some(jobs) };

    let mut on_ships: Vec<_> = level.ships().iter().flat_map(Ship::squares).collect();
    let (mut game, mut paper) = (Session::<Battleship>::new(level), PaperGame::new((&ocean).into()).ok()?);
    let mut anywhere = game.legal();
    rng.shuffle(&mut on_ships);
    rng.shuffle(&mut anywhere);
    on_ships.truncate(dials.pick("aimed shots", &[0, 1, 3, 8, 30]));
    anywhere.truncate(dials.pick("stray shots", &[0, 0, 2, 10, 60]));
    for square in on_ships.into_iter().chain(anywhere) {
        // The assistant is told of no sinking, so its entries are often a contradiction that it must explain.
        if game.apply(square).is_ok() {
            let is_miss = game.view().shots().last()?.answer == battleship::Answer::Miss;
            paper.enter(square, if is_miss { "miss" } else { "hit" }).ok()?;
        }
    }
    let (of_advice, game) = advice(game, &mut rng)?;
    jobs.extend(of_advice);
    add(&mut jobs, "odds command", &game, |game, _| Odds::of(game.view()));
    add(&mut jobs, "computer's salvo", &game, |game, _| {
        Skill::Hard.attacks(game.view(), game.view().ocean().ships().len(), &[], 1)
    });
    add(&mut jobs, "assistant", &Rc::new(paper), |paper, budget| {
        paper.advice_within(Notation::default(), budget)
    });
    Some(jobs)
}

/// A corridor that opens into a hall, whose rooms have doors to one another.
pub(crate) fn encounter(dials: &mut Dials<'_>) -> Option<Jobs> {
    let (areas, corridor) =
        (dials.pick("areas", &[3, 9, 30, 64, 64]), dials.pick("of them a corridor", &[0, 2, 3, 4, 6, 9]));
    let doors = dials.pick("doors in the hall per 100 pairs", &[0, 20, 100, 100]);
    let (turns, hunts) = (dials.pick("turns", &[3, 30, 1_000_000]), dials.pick("hunts", &[true, false]));
    let (player, foreign) = dials.pick("starts", &[(0, 1), (1, 0), (0, 2), (0, areas - 1), (areas - 1, 0)]);
    let (favoured, mut rng) = (dials.pick("favoured qualities in 5", &[0, 1, 3]), dials.rng());
    let mut text = format!(
        "turns = {turns}\nplayer.area = 'r{player}'\nforeign.area = 'r{foreign}'\nforeign.hunts = {hunts}\n"
    );
    for area in 0..areas {
        let mut others: Vec<_> =
            (corridor..area).filter(|_| rng.chance(doors, 100)).map(|other| format!("r{other}")).collect();
        others.push(format!("r{}", if area == 0 { 1 } else { area - 1 }));
        let mut favours = vec!["concentration", "intelligence", "patience", "stamina", "strength"];
        favours.retain(|_| rng.chance(favoured, 5));
        writeln!(text, "[[area]]\nname = 'r{area}'\ndoors = {others:?}\nfavours = {favours:?}").unwrap();
    }
    Some(advice(Session::<Encounter>::new(Encounter::parse(&text, 1).unwrap()), &mut rng)?.0)
}
