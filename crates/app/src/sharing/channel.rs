//! The keys that two devices share for a game, and the letters that are sealed with them. **This is a stored format.**
//!
//! The invitation holds a random key and the inviter's X25519 public key. The invited device answers with a public key
//! of its own. HKDF-SHA256 makes the shared key of all three, so the invitation alone opens no letter.

use aes_siv::KeyInit;
use aes_siv::siv::Aes128Siv;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use fogbound_catalog::Host;
use fogbound_engine::Letter;
use hkdf::Hkdf;
use serde::{Deserialize, Serialize};
use sha2::Sha256;
use x25519_dalek::{PublicKey, StaticSecret};

use super::link::{compress, damaged, expand};
use crate::error::AppError;
use crate::storage::identity::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Key(#[serde(with = "hex")] [u8; 32]);

impl Key {
    pub(crate) fn draw(host: &dyn Host) -> Self {
        let words = [(); 4].map(|()| host.draw_secret().to_be_bytes());
        Self(words.as_flattened().try_into().expect("four words are 32 bytes"))
    }

    pub(crate) fn public(self) -> Self {
        Self(PublicKey::from(&StaticSecret::from(self.0)).to_bytes())
    }

    /// The ID that both devices give the game which this is the invitation's key to.
    pub(crate) fn game(self) -> Id {
        Id::NIL.derive(&hex::encode(self.derive("game").0))
    }

    fn derive(self, purpose: &str) -> Self {
        Self::extract(None, &self.0, purpose.as_bytes())
    }

    fn extract(salt: Option<&[u8]>, material: &[u8], purpose: &[u8]) -> Self {
        let mut key = [0; 32];
        Hkdf::<Sha256>::new(salt, material).expand(purpose, &mut key).expect("32 bytes are not too many");
        Self(key)
    }
}

/// Of two copies, the one that has got further is the greater.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Channel {
    /// The inviter's, until someone has answered.
    Inviting {
        key: Key,
        secret: Key,
    },
    Joined(Pair),
}

/// What only the two players' devices know.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Pair {
    /// The public key of the invited device.
    pub(crate) invited: Key,
    shared: Key,
    /// In a rematch, the last envelope of the game before. It says which game that was, and brings its proof.
    pub(crate) enclosed: Option<String>,
}

/// A sealed letter. All but the letter is in the open, and is checked with it.
#[derive(Debug)]
pub(crate) struct Envelope {
    pub(crate) is_from_inviter: bool,
    pub(crate) game: Id,
    pub(crate) invited: Key,
    sealed: Vec<u8>,
}

impl Pair {
    /// For the inviter, once a device with the public key `invited` has answered.
    pub(crate) fn of_inviter(key: Key, secret: Key, invited: Key) -> Result<Self, AppError> {
        Self::agree(key, secret, invited, [secret.public(), invited])
    }

    pub(crate) fn of_invited(key: Key, inviter: Key, secret: Key) -> Result<Self, AppError> {
        Self::agree(key, secret, inviter, [inviter, secret.public()])
    }

    fn agree(key: Key, secret: Key, theirs: Key, [inviter, invited]: [Key; 2]) -> Result<Self, AppError> {
        let agreed = StaticSecret::from(secret.0).diffie_hellman(&theirs.0.into());
        if !agreed.was_contributory() {
            return Err(damaged());
        }
        let shared = Key::extract(Some(&key.0), agreed.as_bytes(), &[inviter.0, invited.0].concat());
        Ok(Self { invited, shared, enclosed: None })
    }

    pub(crate) fn enclosing(&self, envelope: String) -> Self {
        Self { enclosed: Some(envelope), ..self.clone() }
    }

    /// A name for `game` that nobody else can work out.
    pub(crate) fn alias(&self, game: Id) -> String {
        hex::encode(&self.shared.derive(&format!("alias {game}")).0[..16])
    }

    /// AES-SIV needs no nonce, so the same letter gives the same link each time that it is shown.
    fn cipher(&self) -> Aes128Siv {
        Aes128Siv::new(&self.shared.derive("letters").0.into())
    }

    pub(crate) fn seal(&self, letter: &Letter, game: Id, is_from_inviter: bool) -> Result<String, AppError> {
        let head = Envelope { is_from_inviter, game, invited: self.invited, sealed: Vec::new() }.head();
        let sealed = self.cipher().encrypt([&head], &compress(letter)?).expect("one header is not too many");
        Ok(URL_SAFE_NO_PAD.encode([head, sealed].concat()))
    }

    pub(crate) fn open(&self, envelope: &Envelope) -> Result<Letter, AppError> {
        expand(&self.cipher().decrypt([envelope.head()], &envelope.sealed).map_err(|_| damaged())?)
    }
}

impl Envelope {
    fn head(&self) -> Vec<u8> {
        [&[self.is_from_inviter.into()][..], &self.game.to_bytes(), &self.invited.0].concat()
    }

    pub(crate) fn read(text: &str) -> Option<Self> {
        let bytes = URL_SAFE_NO_PAD.decode(text).ok()?;
        let (&[sender @ 0..=1], rest) = bytes.split_first_chunk()? else { return None };
        let (&game, rest) = rest.split_first_chunk()?;
        let (&invited, sealed) = rest.split_first_chunk()?;
        Some(Self {
            is_from_inviter: sender == 1,
            game: Id::from_bytes(game),
            invited: Key(invited),
            sealed: sealed.to_vec(),
        })
    }
}
