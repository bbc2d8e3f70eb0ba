//! Advice in words, with the cells that it reasons from. A count is quoted as the screens show it.

use std::cell::OnceCell;

use fogbound_engine::Budget;
use fogbound_engine::text::{count, list};

use super::outlook::{HIT, Outlook, Scout};
use super::proof::counts_that_prove;
use crate::doubt::Doubt;
use crate::generator::forecast::Forecast;
use crate::generator::routes::Routes;
use crate::generator::safe_player::{Groundwork, SafePlayer, SafeTrip};
use crate::{Clue, Direction, Player, Pos, Survey, Verdict, View};

/// The most counts to point at. With no limit, a review would grow as the square of its moves.
const MAX_EVIDENCE: usize = 500;

/// Units of [`Budget`] for showing that no win is left. It is tried after every move.
const NO_WIN_WORK: u64 = Budget::JOB / 20;

impl View<'_> {
    /// Why a game that goes on cannot be won, wherever the hidden traps lie. On a large map only the terrain counts.
    pub(crate) fn why_no_win(self) -> Option<String> {
        if self.status().is_over() {
            return None;
        }
        // Each first step that kills a goblin needs a forecast of its own, and all of them must fit.
        if Groundwork::max_work(self) > NO_WIN_WORK / 10 {
            return why_out_of_reach(self, &Routes::over(self.map(), |_| true));
        }
        let budget = &Budget::new(NO_WIN_WORK);
        let survey = Survey::within(self, &budget.part(NO_WIN_WORK / 8));
        let groundwork = Groundwork::new(self, survey.knowledge.clone(), None, budget);
        let safe_player = SafePlayer::new(self, &groundwork);
        let outlooks = Scout::outlooks(&safe_player, &survey, &Direction::ALL, budget);
        if outlooks.iter().any(|outlook| outlook.can_win || outlook.is_rough) {
            return why_out_of_reach(self, &groundwork.bare_routes);
        }
        Reasons::new(&safe_player, budget).why_hopeless()
    }
}

/// Why the terrain alone leaves no win.
fn why_out_of_reach(view: View<'_>, bare_routes: &Routes) -> Option<String> {
    let Player { pos, oxygen, .. } = view.player();
    let Some(ahead) = bare_routes.oxygen_from(pos) else {
        return Some("No way leads to the spaceship.".to_owned());
    };
    (ahead as i32 >= oxygen)
        .then(|| format!("You need {} oxygen to arrive with 1 left, and you have {oxygen}.", ahead + 1))
}

/// Each method gives some words, and notes the cells that they rest on.
pub(super) struct Reasons<'a> {
    safe_player: &'a SafePlayer<'a>,
    evidence: Vec<Pos>,
    doubt: OnceCell<Option<&'static str>>,
    /// For proofs. Running out makes the words vaguer, but no less true, so it is not shared with the searches.
    budget: &'a Budget<'a>,
}

impl<'a> Reasons<'a> {
    pub(super) fn new(safe_player: &'a SafePlayer<'a>, budget: &'a Budget<'a>) -> Self {
        Self { safe_player, evidence: Vec::new(), doubt: OnceCell::new(), budget }
    }

    pub(super) fn evidence(&self) -> Vec<(u16, u16)> {
        self.evidence.iter().map(|pos| (pos.row, pos.col)).collect()
    }

    fn spaceship(&self) -> Pos {
        self.safe_player.view.map().grid().spaceship()
    }

    pub(super) fn for_plan(&mut self, plan: SafeTrip) -> String {
        let SafePlayer { view, knowledge, .. } = self.safe_player;
        let (map, here) = (view.map(), view.player().pos);
        let to = map.walk(here, plan.first).unwrap_or(here);
        if to == self.spaceship() {
            return "The spaceship is one step away.".to_owned();
        }
        let purpose = if plan.target == self.spaceship() {
            let routes = self
                .budget
                .spend(Routes::work(map.grid()))
                .map(|()| Routes::over(map, |pos| knowledge.is_safe(pos)));
            let unhindered = routes.and_then(|routes| routes.oxygen_from(here));
            let dodging = unhindered.is_some_and(|oxygen| oxygen < plan.oxygen);
            let timing = if dodging { ", timed to miss goblins and lava" } else { "" };
            let is_sure = !Doubt::within(self.safe_player, plan.oxygen, self.budget).may_close_a_way();
            let lead = if is_sure { "A" } else { "As things stand, a" };
            format!("{lead} safe way to the spaceship takes {} oxygen{timing}.", plan.oxygen)
        } else if plan.target == to {
            "Its count will tell you more.".to_owned()
        } else {
            format!("The count at {} will tell you more.", plan.target)
        };
        let warning = self.what_blocks_the_short_way(to).map_or_else(String::new, |warning| warning + " ");
        format!("{to} is safe: {}. {warning}{purpose}", self.why_safe(to))
    }

    pub(super) fn for_gamble(&mut self, outlook: &Outlook) -> String {
        let Outlook { to, trip, .. } = *outlook;
        if !outlook.can_win
            && !outlook.is_rough
            && let Some(why) = self.why_hopeless()
        {
            return format!("No move can win any more. {why}");
        }
        let step = match trip.guess {
            Some((pos, percent)) if pos == to => {
                self.point_at_counts_around(to);
                format!("This is a guess: {to} has about a {percent}% chance of a trap.")
            }
            _ if outlook.risk == 1.0 => format!("{to} has a trap, by {}.", self.proof(to, Verdict::Trapped)),
            _ if to == self.spaceship() && outlook.can_win => "The spaceship is one step away.".to_owned(),
            _ if to == self.spaceship() => "This reaches the spaceship, but does not win.".to_owned(),
            _ => format!("{to} has no trap: {}.", self.why_safe(to)),
        };
        let hit =
            outlook.danger().map_or_else(String::new, |danger| format!(" You will meet {danger} there."));
        format!("{step}{hit}{}", self.prospect(outlook))
    }

    /// What comes after the step.
    fn prospect(&self, outlook: &Outlook) -> String {
        let Outlook { to, trip, .. } = *outlook;
        if outlook.is_rough {
            return String::new();
        }
        match (trip.guess, self.doubt()) {
            (_, doubt) if !outlook.can_win => format!(" No win is in sight. {}", doubt.unwrap_or_default()),
            (Some((pos, _)), None) if pos == to => " No way that is proved safe will do.".to_owned(),
            (Some((pos, _)), Some(_)) if pos == to => " No way that is proved safe is in sight.".to_owned(),
            (Some((pos, percent)), doubt) => format!(
                " You {} have to guess, and {pos} is the best bet, at about a {percent}% chance of a trap.",
                if doubt.is_some() { "may" } else { "will" }
            ),
            (None, Some(doubt)) if trip.hits > 0 && to != self.spaceship() => {
                format!(" No harmless way is in sight. {doubt}")
            }
            (None, _) if trip.hits > 0 => {
                format!(" No harmless way is in sight; this one costs at least {} HP.", trip.hits)
            }
            (None, _) if to == self.spaceship() => String::new(),
            (None, _) => " It leads on towards the spaceship.".to_owned(),
        }
    }

    /// Why the harm that is foreseen before the oxygen runs out may never come.
    fn doubt(&self) -> Option<&'static str> {
        let rounds = self.safe_player.view.player().oxygen as u32 - 1;
        *self.doubt.get_or_init(|| Doubt::within(self.safe_player, rounds, self.budget).about_harm())
    }

    /// What a move offered or risked. It gave up `loss` against the `advised` one.
    pub(super) fn remark(&mut self, played: &Outlook, advised: &Outlook, loss: u32) -> String {
        let Outlook { to, trip, .. } = *played;
        let is_unavoidable = loss < HIT && !played.is_rough && advised.can_win && advised.trip.harm > 0;
        let excuse = if is_unavoidable { " No other move was safer." } else { "" };
        let harm = match (played.danger(), trip.guess) {
            _ if played.risk == 1.0 => {
                Some(format!("A trap at {to} was proved by {}.", self.proof(to, Verdict::Trapped)))
            }
            (Some(danger), _) => {
                self.point_at_dangers_around(to);
                Some(format!("You were bound to meet {danger} at {to}."))
            }
            (_, Some((pos, percent))) if pos == to => {
                self.point_at_counts_around(to);
                Some(format!("{to} was a guess, with about a {percent}% chance of a trap."))
            }
            _ => None,
        };
        match harm {
            _ if played.runs_out_of_oxygen && to == self.spaceship() => {
                "The oxygen ran out on this step. You must reach the spaceship with at least 1 left."
                    .to_owned()
            }
            _ if played.runs_out_of_oxygen => "The oxygen ran out on this step.".to_owned(),
            Some(harm) => harm + excuse,
            None if !played.can_win && !advised.can_win && !played.is_rough => {
                self.why_hopeless().unwrap_or_else(|| format!("{to} was safe. No win was in sight."))
            }
            None if to == self.spaceship() => "That reached the spaceship.".to_owned(),
            None if played.is_rough => format!("{to} was safe."),
            None => format!("{to} was safe, {}.", self.what_followed(played, advised, loss)),
        }
    }

    fn what_followed(&self, played: &Outlook, advised: &Outlook, loss: u32) -> String {
        let (own, best) = (played.trip, advised.trip);
        match loss {
            0 => "and on the way".to_owned(),
            1..HIT => format!("but a detour of {loss} oxygen"),
            _ if !played.can_win && self.doubt().is_some() => "but no win was in sight from there".to_owned(),
            _ if !played.can_win => {
                "but your oxygen and HP could not last from there to the spaceship".to_owned()
            }
            _ if own.guess.is_some() && best.guess.is_none() => {
                "but left no way in sight without a guess".to_owned()
            }
            _ if own.hits > 0 && best.hits == 0 => "but left no way in sight without a hit".to_owned(),
            _ => "but the way on from it was more dangerous".to_owned(),
        }
    }

    /// For a position with no win in sight. `None` unless that is sure.
    pub(super) fn why_hopeless(&self) -> Option<String> {
        let SafePlayer { view, groundwork, .. } = *self.safe_player;
        if let Some(why) = why_out_of_reach(view, &groundwork.bare_routes) {
            return Some(why);
        }
        if self.doubt().is_some() {
            return None;
        }
        let oxygen = view.player().oxygen;
        Some(format!("Every way that {oxygen} oxygen allows costs your last HP or your last oxygen."))
    }

    pub(super) fn why_safe(&mut self, pos: Pos) -> String {
        let SafePlayer { view, knowledge, .. } = self.safe_player;
        if view.is_visited(pos) {
            return "you have stood there".to_owned();
        }
        let hidden_by = |clue: &Clue| knowledge.around(clue.pos, Verdict::Trapped).collect::<Vec<_>>();
        let nearby = view.clues().iter().rev().filter(|clue| clue.pos.is_neighbour(pos));
        let settled = nearby.filter(|clue| hidden_by(clue).len() == usize::from(clue.traps_near));
        let sprung_by = |clue: &Clue| {
            view.sprung()
                .iter()
                .map(|trap| trap.pos())
                .filter(|trap| trap.is_neighbour(clue.pos))
                .collect::<Vec<_>>()
        };
        match settled.min_by_key(|clue| (clue.traps_near, sprung_by(clue).len())) {
            Some(clue) if clue.traps_near == 0 => {
                let sprung = sprung_by(clue);
                self.evidence.extend([clue.pos].iter().chain(&sprung));
                match sprung.len() {
                    0 => format!("the count at {} is 0", clue.pos),
                    1 => format!("the 1 trap counted at {} has sprung", clue.pos),
                    many => format!("the {many} traps counted at {} have sprung", clue.pos),
                }
            }
            _ if view.is_trodden(pos) => "a goblin has stood there".to_owned(),
            Some(clue) => {
                let hidden = hidden_by(clue);
                hidden.iter().for_each(|&trap| drop(self.proof(trap, Verdict::Trapped)));
                let traps = [hidden, sprung_by(clue)].concat();
                self.evidence.extend([clue.pos].iter().chain(&traps));
                let counted = count(traps.len(), "trap", "traps");
                format!("the {counted} counted at {} must be at {}", clue.pos, list(&traps))
            }
            None => format!("a trap there would not fit {}", self.proof(pos, Verdict::Safe)),
        }
    }

    /// Such as "the counts at (3, 0) and (3, 1)".
    pub(super) fn proof(&mut self, pos: Pos, verdict: Verdict) -> String {
        let Some(cells) = counts_that_prove(self.safe_player.view, pos, verdict, self.budget) else {
            self.evidence
                .extend(self.safe_player.view.clues().iter().rev().take(MAX_EVIDENCE).map(|clue| clue.pos));
            return "all your counts together".to_owned();
        };
        self.evidence.extend(&cells);
        format!("the {} at {}", if cells.len() == 1 { "count" } else { "counts" }, list(&cells))
    }

    fn point_at_counts_around(&mut self, pos: Pos) {
        let view = self.safe_player.view;
        self.evidence.extend(view.map().grid().neighbours(pos).filter(|&near| view.is_visited(near)));
    }

    /// The goblins that are on `pos` or about to be, and the volcanoes that are about to burn it. Tells whether lava is due.
    fn point_at_dangers_around(&mut self, pos: Pos) -> bool {
        let (view, map) = (self.safe_player.view, self.safe_player.view.map());
        let goblins = view.goblins().iter();
        let meeting =
            goblins.filter(|own| own.pos() == pos || map.walk(own.pos(), own.next_step(map)) == Some(pos));
        self.evidence.extend(meeting.map(|goblin| goblin.pos()));
        let known = self.evidence.len();
        let due = map
            .volcanoes()
            .iter()
            .filter(|own| own.pos.is_neighbour(pos) && own.countdown(view.round()) == 1);
        self.evidence.extend(due.map(|volcano| volcano.pos));
        self.evidence.len() > known
    }

    /// A warning about a step that looks better than the one to `chosen`.
    fn what_blocks_the_short_way(&mut self, chosen: Pos) -> Option<String> {
        let SafePlayer { view, groundwork, forecast, .. } = self.safe_player;
        let oxygen_from = |pos| match groundwork.always_burning.contains(pos) {
            true => groundwork.bare_routes.oxygen_from(pos),
            false => groundwork.routes.oxygen_from(pos),
        };
        let (direction, to) = Direction::ALL.into_iter().find_map(|direction| {
            let to = view.map().walk(view.player().pos, direction)?;
            let is_tempting = oxygen_from(to)? <= oxygen_from(chosen)?;
            (is_tempting && forecast.hurts(to, Forecast::NOW)).then_some((direction, to))
        })?;
        let danger = if self.point_at_dangers_around(to) { "lava" } else { "a goblin" };
        Some(format!("Going {} now would meet {danger}.", direction.word()))
    }
}
