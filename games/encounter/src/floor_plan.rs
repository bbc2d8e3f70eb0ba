//! A way to draw any house, shared by the front ends.

use fogbound_engine::Rng;

use crate::House;

/// Swaps to try for each pair of places.
const TRIES_PER_PAIR: usize = 6;
const FRESH_STARTS: u64 = 8;

impl House {
    /// For each area, a column and a row on a small grid, chosen so that doors are short. It is only for
    /// drawing, and may differ between releases.
    pub fn floor_plan(&self) -> &[(u16, u16)] {
        self.floor_plan.get_or_init(|| self.arrange())
    }

    fn arrange(&self) -> Vec<(u16, u16)> {
        let areas = self.areas().len();
        let cols = (1..).find(|cols| cols * cols >= areas).unwrap_or(1);
        let place = |slot: usize| ((slot % cols) as u16, (slot / cols) as u16);
        let door_lengths = |places: &Vec<(u16, u16)>| -> u32 {
            let doors = self.areas().flat_map(|from| from.doors().map(move |to| (from.index(), to.index())));
            let squared = |a: u16, b: u16| u32::from(a.abs_diff(b)).pow(2);
            doors.map(|(a, b)| squared(places[a].0, places[b].0) + squared(places[a].1, places[b].1)).sum()
        };
        let climb = |seed| {
            let mut rng = Rng::new(seed);
            let mut places: Vec<_> = (0..cols * areas.div_ceil(cols)).map(place).collect();
            rng.shuffle(&mut places);
            let mut best = door_lengths(&places);
            for _ in 0..(TRIES_PER_PAIR * areas * areas).min(2000) {
                let [a, b] = [(); 2].map(|()| rng.below(places.len() as u32) as usize);
                places.swap(a, b);
                match door_lengths(&places) {
                    length if length <= best => best = length,
                    _ => places.swap(a, b),
                }
            }
            places.truncate(areas);
            places
        };
        (0..FRESH_STARTS).map(climb).min_by_key(door_lengths).unwrap_or_default()
    }
}

#[cfg(test)]
impl House {
    /// Whether every door joins neighbours on the plan, and so passes through no area, and no two doors cross.
    pub(crate) fn has_plain_floor_plan(&self) -> bool {
        let plan = self.floor_plan();
        let mut middles = std::collections::HashSet::new();
        for from in self.areas() {
            for to in from.doors().filter(|to| to.index() > from.index()) {
                let (a, b) = (plan[from.index()], plan[to.index()]);
                let are_neighbours = a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1;
                // Doors between neighbours can cross only at their middles.
                if !are_neighbours || !middles.insert((a.0 + b.0, a.1 + b.1)) {
                    return false;
                }
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use fogbound_engine::Session;

    use crate::Encounter;
    use crate::generator::house_list::HOUSES;

    #[test]
    fn every_built_in_house_is_drawn_plainly_in_two_rows_of_three() {
        let houses = (0..3 * HOUSES.len() as u64).map(|seed| ("houses", seed));
        for (preset, seed) in houses.chain([("normal", 0)]) {
            let game = Session::<Encounter>::generate(preset, seed).unwrap();
            let house = game.view().house();
            assert!(house.has_plain_floor_plan(), "{preset}:{seed}");
            assert!(house.floor_plan().iter().all(|&(col, row)| col < 3 && row < 2), "{preset}:{seed}");
        }
    }
}
