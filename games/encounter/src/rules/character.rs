//! A character by itself, apart from any game.

use fogbound_engine::Name;

use crate::{Points, Portrait, Qualities, QualitiesError, Quality};

/// A name, an optional portrait and five qualities.
///
/// ```
/// use fogbound_encounter::{Character, Points, Quality};
///
/// let mut elena = Character::new("Elena".parse()?);
/// elena.adjust(Quality::Strength, Points::whole(30))?;
/// assert_eq!(elena.get(Quality::Patience).to_string(), "17.5");
/// assert_eq!(elena.sum(), Points::whole(100));
///
/// elena.set("Strength".parse()?, "0.4".parse()?)?;
/// assert_eq!(elena.get(Quality::Strength), Points::ZERO);
/// assert_eq!(elena.sum(), Points::whole(70));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    name: Name,
    portrait: Option<Portrait>,
    qualities: Qualities,
}

impl Character {
    /// A character with no portrait and 20 points in each quality.
    pub fn new(name: Name) -> Self {
        Self { name, portrait: None, qualities: Qualities::default() }
    }

    /// This character with another portrait, or none.
    #[must_use]
    pub fn with_portrait(self, portrait: Option<Portrait>) -> Self {
        Self { portrait, ..self }
    }

    /// This character with other qualities.
    #[must_use]
    pub fn with_qualities(self, qualities: Qualities) -> Self {
        Self { qualities, ..self }
    }

    /// Its name.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Its portrait. A character without one is drawn as its name in magenta.
    pub fn portrait(&self) -> Option<Portrait> {
        self.portrait
    }

    /// All its qualities, which [`Qualities::iter`] lists.
    pub fn qualities(&self) -> Qualities {
        self.qualities
    }

    /// The value of one quality.
    pub fn get(&self, quality: Quality) -> Points {
        self.qualities.get(quality)
    }

    /// The sum of its qualities.
    pub fn sum(&self) -> Points {
        self.qualities.sum()
    }

    /// Changes one quality and no other, so the sum changes too. A value below the tolerance stores 0.
    ///
    /// # Errors
    /// If the sum would be over [`Qualities::MAX_SUM`]. Nothing changes then.
    pub fn set(&mut self, quality: Quality, value: Points) -> Result<(), QualitiesError> {
        self.qualities = self.qualities.with(quality, value)?;
        Ok(())
    }

    /// Changes one quality and keeps the sum, as [`Qualities::adjusted`] describes.
    ///
    /// # Errors
    /// If `value` is over the sum. Nothing changes then.
    pub fn adjust(&mut self, quality: Quality, value: Points) -> Result<(), QualitiesError> {
        self.qualities = self.qualities.adjusted(quality, value)?;
        Ok(())
    }
}
