//! Odds by replaying the shots on every layout, with no help from the counters.

use fogbound_battleship::{Answer, Ocean, Orientation, Outcome, Ship, Shot};

/// Every legal layout of the fleet.
pub(crate) fn layouts(ocean: &Ocean) -> Vec<Vec<Ship>> {
    let distance = u8::from(!ocean.touching());
    let clash = |a: &Ship, b: &Ship| {
        a.squares().any(|a| b.squares().any(|b| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) <= distance))
    };
    ocean.ships().iter().fold(vec![Vec::new()], |layouts, class| {
        let mut ships = Vec::new();
        for square in ocean.squares() {
            for way in [Orientation::Horizontal, Orientation::Vertical] {
                let (name, size) = (class.name().as_str(), class.size().into());
                let ship = Ship::new(name, way, size, square.row.into(), square.col.into()).unwrap();
                if ship.squares().all(|square| ocean.contains(square)) && !ships.contains(&ship) {
                    ships.push(ship);
                }
            }
        }
        let mut longer = Vec::new();
        for layout in &layouts {
            let clear = ships.iter().filter(|ship| !layout.iter().any(|other| clash(ship, other)));
            longer.extend(clear.map(|ship| layout.iter().chain([ship]).cloned().collect()));
        }
        longer
    })
}

/// Fires at every layout, and keeps those that give the shot's answer.
pub(crate) fn replay(layouts: &mut Vec<Vec<Ship>>, Shot { square, answer }: Shot) {
    layouts.retain_mut(|layout| {
        let mut answers = layout.iter_mut().enumerate().filter_map(|(index, ship)| {
            match ship.attack(square.row.into(), square.col.into()) {
                Outcome::Miss => None,
                Outcome::Hit => Some(Answer::Hit),
                Outcome::Sunk => Some(Answer::Sunk(index)),
            }
        });
        answers.next().unwrap_or(Answer::Miss) == answer
    });
}

/// For each square, how many of the layouts have a ship on it.
pub(crate) fn counts(ocean: &Ocean, layouts: &[Vec<Ship>]) -> Vec<Vec<u64>> {
    let mut counts = vec![vec![0; ocean.cols().into()]; ocean.rows().into()];
    for square in layouts.iter().flatten().flat_map(Ship::squares) {
        counts[usize::from(square.row)][usize::from(square.col)] += 1;
    }
    counts
}
