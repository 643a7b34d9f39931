//! What a person can type in a game.

use crate::board::Side;
use crate::cli::numbers::{Board, number};
use crate::error::{Error, Result, refuse};
use crate::model::Move;
use crate::text::one_line;

pub const HELP: &str = "\
In a game, type:
  set 1 4, or 1 4   make heap 1 hold 4
  take 2 from 1     take 2 stones from heap 1
  why               explain the machine's last move
  hint              suggest a move
  new [3 4 5]       start again, or on these heaps
  go [3 4 5]        the machine begins, from here or on these heaps
  show, help, quit";

pub enum Typed {
    Set(Move),
    Take { count: u64, index: usize },
    Start { board: Option<Vec<u64>>, first: Side },
    Show,
    Why,
    Hint,
    Help,
    Quit,
}

impl Typed {
    pub fn parse(line: &str) -> Result<Typed> {
        let lower = line.trim().to_ascii_lowercase();
        let (word, rest) = lower.split_at(lower.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(lower.len()));
        let start = |first| {
            let board = (!rest.is_empty()).then(|| rest.parse()).transpose().map_err(Error::Invalid)?;
            Ok(Typed::Start { board: board.map(|Board(heaps)| heaps), first })
        };
        Ok(match (word, rest, two_numbers(rest)) {
            ("new", ..) => return start(Side::Person),
            ("go", ..) => return start(Side::Machine),
            ("" | "set" | "heap", _, Some([index, value])) if !rest.contains("from") => {
                Typed::Set(Move::set(index as usize, value))
            }
            // Without `from`, either number could be the heap.
            ("take" | "", _, Some([count, index])) if rest.contains("from") => {
                Typed::Take { count, index: index as usize }
            }
            ("" | "show", "", _) => Typed::Show,
            ("why" | "explain", "" | "?", _) => Typed::Why,
            ("hint", "", _) => Typed::Hint,
            ("help", "", _) | ("", "?", _) => Typed::Help,
            ("quit" | "exit" | "q", "", _) => Typed::Quit,
            _ => refuse!(
                "\"{}\" is not a command; a move is `set HEAP SIZE` or `take COUNT from HEAP`, and `help` lists the rest",
                one_line(line.trim())
            ),
        })
    }
}

/// `1 4`, `(1, 4)`, `heap 1 to 4` or `2 from heap 1`.
fn two_numbers(text: &str) -> Option<[u64; 2]> {
    let words = text.split(|c: char| c.is_whitespace() || ",()[]".contains(c));
    let numbers = words.filter(|word| !["", "heap", "to", "from"].contains(word)).map(|word| number(word).ok());
    numbers.collect::<Option<Vec<u64>>>()?.try_into().ok()
}
