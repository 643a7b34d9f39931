//! What the circuits should compute, stated on words with comparators and subtractors. It uses no circuit code.

pub mod lemmas;
pub mod nim;
pub mod recurrent;
pub mod shootout;

use super::logic::Bit;
use super::words::Word;

/// Named registers, in the order in which a machine holds them.
pub type Fields = Vec<(&'static str, Word)>;

pub fn flatten(fields: Fields) -> Word {
    fields.into_iter().flat_map(|(_, word)| word).collect()
}

/// Cuts a state into its registers.
struct Cutter<F>(F);

impl<F: FnMut() -> Bit> Cutter<F> {
    fn bit(&mut self) -> Bit {
        self.0()
    }

    fn word(&mut self, width: usize) -> Word {
        (0..width).map(|_| self.bit()).collect()
    }
}
