//! Stars, par, statistics, puzzles and the leads of the home screen.

use fogbound_app::{Goal, Job, NEXT_PUZZLE, SaveView, Stage, Stars, Storage};
use fogbound_catalog::Order;
use fogbound_catalog::games::planet::{Planet, Solution, Solver};
use fogbound_engine::{Game, Status};

use crate::{Client, DAY};

impl<S: Storage> Client<S> {
    fn walk(&self, shown: SaveView, steps: &str) -> SaveView {
        let step = |shown: SaveView, step: char| {
            self.service.table(&shown.save).order(&shown.version, &Order::Play(step.into())).unwrap()
        };
        steps.chars().fold(shown, step)
    }

    /// It guesses at its fourth move.
    fn slip(&self) -> SaveView {
        let shown = self.walk(self.start("planet:lesson-7:0"), "URRU");
        self.service.table(&shown.save).order(&shown.version, &Order::Play("resign".into())).unwrap_or(shown)
    }

    fn stars(&self, shown: &SaveView) -> Stars {
        let mut rated = self.service.rate(&shown.save).unwrap().run(&|| true).unwrap();
        self.service.keep_ratings(&rated).unwrap();
        rated.remove(0).stars.unwrap()
    }

    fn rate_all(&self) {
        while self.service.rate_some(false).unwrap() > 0 {}
    }
}

/// The moves of the best win, which knows the traps.
fn shortest_way(preset: &str, seed: u64) -> String {
    let Solution::Win(win) = Solver::new().solve(&Planet::generate(preset, seed).unwrap()) else { panic!() };
    win.letters()
}

pub(crate) fn the_daily_level_follows_the_week_and_keeps_its_streak<S: Storage>(client: &Client<S>) {
    let mut presets = Vec::new();
    for _ in 0..11 {
        let shown = client.daily();
        presets.push(shown.game.as_ref().unwrap().preset.unwrap().name());
        client.win(shown);
        client.wait(DAY);
    }
    assert_eq!(presets, [["normal"; 3].as_slice(), &["tricky"; 4], &["expert"; 3], &["tricky"]].concat());
    let games = client.service.home().games;
    assert_eq!(games[0].today.streak_words.as_deref(), Some("streak: 11 days"));
    assert_eq!([games[1].daily.preset(), games[2].daily.preset()], ["standard", "houses"]);
    let days = client.service.statistics().unwrap().calendar.days;
    assert_eq!((&*days[0].date, &*days[days.len() - 1].date), ("2026-12-14", "2027-01-12"));
    assert_eq!(days.iter().filter(|day| day.results == [Some(Status::Won), None, None]).count(), 11);

    let moved = client.beside(fogbound_app::MemoryStorage::default(), 1);
    moved.service.import(&client.service.export_all().unwrap().json).unwrap();
    assert_eq!(moved.service.home().games[0].today.streak_words.as_deref(), Some("streak: 11 days"));
}

pub(crate) fn the_end_gives_stars_and_a_copy_is_rated_afresh<S: Storage>(client: &Client<S>) {
    let shown = client.start("planet:lesson-1:0");
    assert!(client.service.rate(&shown.save).unwrap().run(&|| true).is_err(), "it would be a hint");
    let won = client.walk(shown, &shortest_way("lesson-1", 0));
    let stars = client.stars(&won);
    assert_eq!(stars.line(" "), "★ win  ★ sound play  ★ on par");
    assert!(stars.words.ends_with("No win on this level is better."), "{}", stars.words);
    assert_eq!(client.stars(&client.slip()).line(" "), "☆ win  ☆ 2 mistakes  ☆ par");

    let copy = client.service.table(&won.save).order(&won.version, &Order::Undo).unwrap();
    client.service.table(&copy.save).order(&copy.version, &Order::Play("resign".into())).unwrap();
    assert_eq!(client.service.statistics().unwrap().unrated, 1);
    assert_eq!(client.stars(&copy).line(" "), "☆ win  ☆ sound play  ☆ par");
}

pub(crate) fn new_presets_rank_by_par_and_a_gamble_cannot_beat_it<S: Storage>(client: &Client<S>) {
    let gamble = client.walk(client.start("planet:tricky:1"), &shortest_way("tricky", 1));
    assert!(client.stars(&gamble).words.contains("cannot go under par"));
    let sound = client.win(client.start("planet:tricky:2"));
    assert_eq!(client.service.rate_some(true).unwrap(), 1);
    let best = client.service.scores().unwrap().remove(0).line;
    assert_eq!((best.save.to_string(), &*best.best, best.wins), (sound.save, "on par ★★★", 2));
}

pub(crate) fn statistics_agree_with_the_reviews<S: Storage>(client: &Client<S>) {
    let mut reviews = Vec::new();
    for seed in 0..7 {
        let shown = client.start(&format!("planet:normal:{seed}"));
        let shown =
            if seed < 3 { client.walk(shown, &shortest_way("normal", seed)) } else { client.win(shown) };
        reviews.push(client.service.table(&shown.save).replay(0).unwrap().review().run(&|| true).unwrap());
        client.wait(60);
    }
    client.win(client.start("planet:normal:0"));
    client.start("planet:normal:9");
    assert_eq!(client.service.statistics().unwrap().unrated, 8);
    client.rate_all();

    let statistics = client.service.statistics().unwrap();
    let [line] = &statistics.lines[..] else { panic!("{statistics:?}") };
    assert_eq!((&*line.tally, statistics.unrated), ("8 games, 8 won, 1 with help", 0));
    let accuracy = reviews.iter().filter_map(|review| review.accuracy).sum::<f64>() / 7.0;
    assert!((line.figures.accuracy.unwrap() - accuracy).abs() < 1e-9 && accuracy < 1.0);
    let slips =
        reviews.iter().flat_map(|review| &review.moves).filter(|own| own.better_words.is_some()).count();
    assert_eq!(line.mistakes.iter().map(|&(_, count)| count).sum::<u64>(), slips as u64);
    let periods: Vec<_> =
        line.periods.iter().map(|period| (period.games, period.figures.accuracy == Some(1.0))).collect();
    assert_eq!(periods, [(3, false), (4, true)]);
}

pub(crate) fn puzzles_come_from_mistakes_and_a_missed_one_returns<S: Storage>(client: &Client<S>) {
    let next = || client.service.puzzle(NEXT_PUZZLE).unwrap().key;
    let answer =
        |key: &str, answer: Option<&str>| client.service.answer_puzzle(key, answer.map(str::to_owned));
    let live = client.walk(client.start("planet:lesson-6:0"), "U");
    assert!(client.service.puzzle(&format!("{}-1", live.save)).is_err(), "it would be a hint");
    let own = format!("{}-4", client.slip().save);
    client.rate_all();
    assert!(answer(&own, Some("0 999")).is_err(), "that is no answer, and no miss");
    assert_eq!(next(), own);

    let right = answer(&own, None).unwrap().answer;
    assert!(answer(&own, Some(&right)).unwrap().why.ends_with("comes back in 3 days."));
    client.wait(2 * DAY);
    assert!(next().starts_with("planet:puzzle-1:"));
    client.wait(DAY);
    assert_eq!(next(), own);
    assert_eq!(answer(&own, Some(&right)).unwrap().heading, "Right!");
    client.wait(9 * DAY);

    let mut kinds = Vec::new();
    for _ in 0..10 {
        let key = next();
        let elsewhere = Client::new(fogbound_app::MemoryStorage::default());
        let right = elsewhere.service.answer_puzzle(&key, None).unwrap().answer;
        assert!(answer(&key, Some(&right)).unwrap().is_right);
        kinds.push(key.rsplit_once(':').unwrap().0.to_owned());
    }
    assert_eq!(
        kinds[6..],
        ["planet:puzzle-1", "battleship:puzzle-1", "encounter:puzzle-1", "planet:puzzle-2"]
    );
    assert!(client.service.puzzles().standing.starts_with("You have solved 11 of 11."));
    for key in ["", "planet:puzzle-4:1", "chess:puzzle-1:1", "planet:normal:1", "2-0", "2-99", "99-1"] {
        assert!(client.service.puzzle(key).is_err(), "{key}");
    }
}

pub(crate) fn ratings_and_answers_move_with_the_saves<S: Storage>(here: &Client<S>, there: &Client<S>) {
    let key = format!("{}-4", here.slip().save);
    here.rate_all();
    here.service.answer_puzzle(&key, None).unwrap();
    there.service.import(&here.service.export_all().unwrap().json).unwrap();
    assert_eq!(there.service.statistics().unwrap().unrated, 0);
    assert_ne!(there.service.puzzle(NEXT_PUZZLE).unwrap().key, key);
    there.wait(3 * DAY);
    assert_eq!(there.service.puzzle(NEXT_PUZZLE).unwrap().key, key);
}

pub(crate) fn home_leads_on<S: Storage>(client: &Client<S>) {
    let goals = || client.service.home().leads.iter().map(|lead| lead.goal).collect::<Vec<_>>();
    let preset = |game, preset| Goal::Preset { game, preset };
    let (daily, other_course) = (Goal::Daily { daily: "planet" }, preset("battleship", "lesson-1"));
    for lesson in client.service.home().games[0].presets.iter().filter(|view| !view.preset.is_seeded()) {
        assert_eq!(goals(), [preset("planet", lesson.preset.name()), daily, Goal::Puzzles]);
        client.win(client.preset("planet", lesson.preset.name()));
    }
    assert_eq!(goals(), [preset("planet", "tricky"), daily, Goal::Puzzles, other_course]);
    client.win(client.preset("planet", "tricky"));
    assert_eq!(goals(), [daily, Goal::Puzzles, preset("planet", "expert"), other_course]);
    client.win(client.daily());
    assert_eq!(goals()[0], Goal::Daily { daily: "battleship" });
}

pub(crate) fn a_game_says_when_no_win_is_left<S: Storage>(client: &Client<S>) {
    let start = fogbound_app::Start::File { game: "planet".into(), text: "1 4 5 1 0\nPPPP".into() };
    let shown = client.walk(client.service.start(start).unwrap(), "R");
    assert_eq!(shown.scene.dead_end, None);
    let shown = client.walk(shown, "L");
    assert!(shown.scene.dead_end.is_some() && shown.stage == Stage::Moving);
}
