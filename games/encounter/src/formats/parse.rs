//! The scenario file: TOML laid over the `normal` preset.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use fogbound_engine::{FileError, toml_file};
use serde::Deserialize;
use toml::Spanned;

use crate::generator::presets;
use crate::rules::draft::{AreaDraft, CharacterDraft, Draft, Fault, Placed, Turns};
use crate::rules::level::Identity;
use crate::{Level, Points, Quality};

type Text = Spanned<String>;
type QualitiesTable = Spanned<BTreeMap<Text, Points>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    turns: Option<Turns>,
    defeat_at: Option<Spanned<Points>>,
    #[serde(default)]
    player: PlayerTable,
    #[serde(default)]
    foreign: ForeignTable,
    #[serde(default)]
    area: Vec<AreaTable>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayerTable {
    name: Option<Text>,
    portrait: Option<Text>,
    area: Option<Text>,
    qualities: Option<QualitiesTable>,
}

// Flattening a `PlayerTable` into this would lose the spans, and the check for unknown keys.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct ForeignTable {
    name: Option<Text>,
    portrait: Option<Text>,
    area: Option<Text>,
    qualities: Option<QualitiesTable>,
    hunts: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AreaTable {
    name: Text,
    #[serde(default)]
    favours: Vec<Text>,
    #[serde(default)]
    doors: Vec<Text>,
}

pub(crate) fn level(source: &str, seed: u64) -> Result<Level, FileError> {
    let file: File = toml_file::read(source)?;
    // A value that the file left out can be at fault only because the file replaced the house.
    let house_span = file.area.first().map(|area| area.name.span());
    file.over(presets::normal()).and_then(|draft| draft.check(seed)).map_err(|Fault { span, cause }| {
        match (span, house_span) {
            (Some(span), _) => toml_file::error_at(source, span, cause),
            (None, Some(span)) => toml_file::error_at(
                source,
                span,
                format!("{cause}; with a house of your own, give [player] and [foreign] each an area"),
            ),
            (None, None) => FileError::whole(cause),
        }
    })
}

impl File {
    fn over(self, base: Draft) -> Result<Draft, Fault> {
        let ForeignTable { name, portrait, area, qualities, hunts } = self.foreign;
        let defeat_at =
            self.defeat_at.map(|given| Placed { value: *given.get_ref(), span: Some(given.span()) });
        Ok(Draft {
            turns: self.turns.unwrap_or(base.turns),
            defeat_at: defeat_at.unwrap_or(base.defeat_at),
            hunts: hunts.unwrap_or(base.hunts),
            player: self.player.over(base.player)?,
            foreign: PlayerTable { name, portrait, area, qualities }.over(base.foreign)?,
            areas: match self.area.as_slice() {
                [] => base.areas,
                listed => listed.iter().map(AreaTable::draft).collect::<Result<_, _>>()?,
            },
        })
    }
}

impl PlayerTable {
    fn over(self, mut character: CharacterDraft) -> Result<CharacterDraft, Fault> {
        if let Some(name) = &self.name {
            // A portrait goes with its name. Otherwise no file could have a character without one.
            character.identity = Identity { name: read(name)?.value, portrait: None };
        }
        if let Some(portrait) = &self.portrait {
            character.identity.portrait = Some(read(portrait)?.value);
        }
        if let Some(area) = &self.area {
            character.area = read(area)?;
        }
        if let Some(table) = &self.qualities {
            character.values = values_over(table, character.values.value)?;
        }
        Ok(character)
    }
}

fn values_over(table: &QualitiesTable, mut values: [Points; 5]) -> Result<Placed<[Points; 5]>, Fault> {
    let mut in_file_order: Vec<_> = table.get_ref().iter().collect();
    in_file_order.sort_by_key(|(key, _)| key.span().start);
    let mut given = [false; 5];
    for (key, &value) in in_file_order {
        let Placed { value: quality, span } = read::<Quality>(key)?;
        if std::mem::replace(&mut given[quality as usize], true) {
            return Err(Fault { span, cause: format!("{quality} is given twice") });
        }
        values[quality as usize] = value;
    }
    Ok(Placed { value: values, span: Some(table.span()) })
}

impl AreaTable {
    fn draft(&self) -> Result<AreaDraft, Fault> {
        Ok(AreaDraft {
            name: read(&self.name)?,
            favours: self.favours.iter().map(|name| Ok(read(name)?.value)).collect::<Result<_, _>>()?,
            doors: self.doors.iter().map(read).collect::<Result<_, _>>()?,
        })
    }
}

fn read<T: FromStr<Err: Display>>(text: &Text) -> Result<Placed<T>, Fault> {
    let span = Some(text.span());
    match text.get_ref().parse() {
        Ok(value) => Ok(Placed { value, span }),
        Err(error) => Err(Fault { span, cause: error.to_string() }),
    }
}
