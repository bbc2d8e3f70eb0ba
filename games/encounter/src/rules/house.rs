//! Areas, and the doors between them.

use std::fmt::{self, Debug};
use std::sync::OnceLock;

use fogbound_engine::Name;

use crate::Favours;

/// The name of an area: 1 to 40 characters.
pub type AreaName = Name<40>;

/// An area's place in its house.
pub(crate) type AreaId = u8;

/// Some of a house's areas, as one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AreaSet(u64);

impl AreaSet {
    pub(crate) fn only(area: AreaId) -> Self {
        Self(1 << area)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn contains(self, area: AreaId) -> bool {
        self.0 >> area & 1 == 1
    }

    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = AreaId> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| left.trailing_zeros() as AreaId)?;
            left &= left - 1;
            Some(lowest)
        })
    }
}

/// Where a game is played: 2 to 64 areas, each of which can be reached from every other.
#[derive(Clone, Debug, Eq)]
pub struct House {
    areas: Vec<AreaData>,
    /// Worked out when it is first asked for, since a large house takes a while.
    pub(crate) floor_plan: OnceLock<Vec<(u16, u16)>>,
}

impl PartialEq for House {
    fn eq(&self, other: &Self) -> bool {
        self.areas == other.areas
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct AreaData {
    name: AreaName,
    favours: Favours,
    doors: AreaSet,
}

impl House {
    /// The most areas that a house can have.
    pub const MAX_AREAS: usize = u64::BITS as usize;

    /// The areas, in the order in which the scenario lists them.
    pub fn areas(&self) -> impl ExactSizeIterator<Item = Area<'_>> + Clone {
        (0..self.areas.len() as AreaId).map(|id| self.area(id))
    }

    /// The area of that name, in any letter case.
    pub fn find(&self, name: &str) -> Option<Area<'_>> {
        self.find_strictly(name).or_else(|| self.areas().find(|area| area.name().matches(name)))
    }

    pub(crate) fn find_strictly(&self, name: &str) -> Option<Area<'_>> {
        self.areas().find(|area| area.name().matches_strictly(name))
    }

    pub(crate) fn area(&self, id: AreaId) -> Area<'_> {
        Area { house: self, id }
    }

    pub(crate) fn empty() -> Self {
        Self { areas: Vec::new(), floor_plan: OnceLock::new() }
    }

    pub(crate) fn add_area(&mut self, name: AreaName, favours: Favours) {
        self.areas.push(AreaData { name, favours, doors: AreaSet::default() });
    }

    pub(crate) fn add_door(&mut self, one: AreaId, other: AreaId) {
        for (from, to) in [(one, other), (other, one)] {
            let doors = &mut self.areas[usize::from(from)].doors;
            *doors = doors.union(AreaSet::only(to));
        }
    }

    /// These areas, and all that adjoin them.
    pub(crate) fn widened(&self, areas: AreaSet) -> AreaSet {
        areas.iter().map(|id| self.area(id).door_set()).fold(areas, AreaSet::union)
    }

    pub(crate) fn reachable_from(&self, start: AreaId) -> AreaSet {
        let mut reached = AreaSet::only(start);
        loop {
            let wider = self.widened(reached);
            if wider == reached {
                return reached;
            }
            reached = wider;
        }
    }
}

/// One area of a [`House`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Area<'a> {
    id: AreaId,
    house: &'a House,
}

impl<'a> Area<'a> {
    /// Its place in [`House::areas`].
    pub fn index(self) -> usize {
        self.id.into()
    }

    /// Its name, as the scenario spells it.
    pub fn name(self) -> &'a AreaName {
        &self.data().name
    }

    /// The qualities that decide an engagement here.
    pub fn favours(self) -> Favours {
        self.data().favours
    }

    /// The adjoining areas, in the order of [`House::areas`].
    pub fn doors(self) -> impl Iterator<Item = Area<'a>> + Clone {
        self.door_set().iter().map(move |id| self.house.area(id))
    }

    /// Its row and column on the floor plan, by which advice points at it.
    pub fn cell(self) -> (u16, u16) {
        let (col, row) = self.house.floor_plan()[self.index()];
        (row, col)
    }

    pub(crate) fn id(self) -> AreaId {
        self.id
    }

    pub(crate) fn door_set(self) -> AreaSet {
        self.data().doors
    }

    fn data(self) -> &'a AreaData {
        &self.house.areas[self.index()]
    }
}

impl Debug for Area<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Area").field(&self.name().as_str()).finish()
    }
}
