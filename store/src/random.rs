//! Identifiers and secrets.

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

/// Five bits a character, with none that is easily mistaken for another.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

fn random_text(length: usize) -> String {
    let mut rng = rand::rng();
    (0..length).filter_map(|_| ALPHABET.choose(&mut rng)).map(|&byte| char::from(byte)).collect()
}

/// An id of 80 random bits, so that none is ever used twice.
pub fn new_id() -> String {
    random_text(16)
}

/// A secret of 160 random bits.
pub fn new_secret() -> String {
    random_text(32)
}

/// What is stored in place of a secret. Secrets are random, so a fast hash is enough.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent)]
pub struct Digest(String);

impl Digest {
    pub fn of(secret: &str) -> Self {
        let nibbles = Sha256::digest(secret).into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
        Self(nibbles.map(|nibble| char::from(ALPHABET[usize::from(nibble)])).collect())
    }
}
