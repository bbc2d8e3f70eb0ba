//! The player's name and portrait.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use fogbound_encounter::Portrait;
use fogbound_engine::Name;
use fogbound_store::{Likeness, Store};
use imagesize::ImageType;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Shared;
use crate::problem::{Answer, Problem};
use crate::work::blocking;

pub(crate) const MAX_PICTURE_BYTES: usize = 1 << 20;
/// A small file can unpack to a picture that would stall the browser.
const MAX_PICTURE_SIDE: usize = 8192;
/// The choice of being drawn as one's name.
const NONE: &str = "none";

/// What `name` has chosen: a built-in portrait's name, "none", a picture's number, or nothing yet.
pub(crate) fn portrait(store: &Store, name: &Name) -> Value {
    match store.likeness(name) {
        Ok(Some(Likeness::Named(portrait))) => portrait.into(),
        Ok(Some(Likeness::Picture(picture))) => picture.into(),
        _ => Value::Null,
    }
}

pub(crate) fn describe(store: &Store) -> Value {
    let name = store.name();
    json!({ "portrait": portrait(store, &name), "name": name, "portraits": Portrait::ALL })
}

#[derive(Deserialize)]
pub(crate) struct Change {
    name: String,
    portrait: Option<Choice>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Choice {
    Named(String),
    Picture(u64),
}

pub(crate) async fn change(State(app): Shared, Json(change): Json<Change>) -> Answer {
    blocking(move || {
        let name: Name = change.name.parse().map_err(Problem::refused)?;
        let likeness = match change.portrait {
            None => None,
            Some(Choice::Named(named)) if named == NONE => Some(Likeness::Named(named)),
            Some(Choice::Named(named)) => {
                Some(Likeness::Named(named.parse::<Portrait>().map_err(Problem::refused)?.to_string()))
            }
            Some(Choice::Picture(picture)) => {
                Some(stored(&app.store, picture).map(|_| Likeness::Picture(picture))?)
            }
        };
        app.store.set_name(&name)?;
        likeness.map(|likeness| app.store.set_likeness(&name, &likeness)).transpose()?;
        Ok(Json(describe(&app.store)))
    })
    .await
}

fn media_type(picture: &[u8]) -> Answer<&'static str> {
    match imagesize::image_type(picture) {
        Ok(ImageType::Png) => Ok("image/png"),
        Ok(ImageType::Gif) => Ok("image/gif"),
        Ok(ImageType::Jpeg) => Ok("image/jpeg"),
        _ => Err(Problem::refused("a portrait must be a PNG, GIF or JPEG file")),
    }
}

fn stored(store: &Store, picture: u64) -> Answer<Vec<u8>> {
    store.picture(picture)?.ok_or_else(|| Problem::missing("there is no such picture"))
}

pub(crate) async fn upload(State(app): Shared, body: Bytes) -> Answer {
    media_type(&body)?;
    let size = imagesize::blob_size(&body).map_err(|_| Problem::refused("that picture is damaged"))?;
    if ![size.width, size.height].iter().all(|side| (1..=MAX_PICTURE_SIDE).contains(side)) {
        return Err(Problem::refused(format!("a portrait has 1 to {MAX_PICTURE_SIDE} pixels a side")));
    }
    blocking(move || Ok(Json(json!({ "portrait": app.store.add_picture(&body)? })))).await
}

pub(crate) async fn picture(State(app): Shared, Path(picture): Path<u64>) -> Answer<impl IntoResponse> {
    let bytes = blocking(move || stored(&app.store, picture)).await?;
    Ok(([(CONTENT_TYPE, media_type(&bytes)?)], bytes))
}
