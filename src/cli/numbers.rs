//! Numbers and boards as people type them.

use num_bigint::BigUint;
use std::time::Duration;

/// Decimal, or with 0x or 0b in front. Underscores between digits are skipped.
pub fn big_number(text: &str) -> Result<BigUint, String> {
    let text = text.trim();
    let (digits, radix) = match text.get(..2) {
        Some("0x" | "0X") => (&text[2..], 16),
        Some("0b" | "0B") => (&text[2..], 2),
        _ => (text, 10),
    };
    BigUint::parse_bytes(digits.as_bytes(), radix).ok_or_else(|| format!("\"{text}\" is not a whole number from 0 up"))
}

pub fn number(text: &str) -> Result<u64, String> {
    big_number(text)?.try_into().map_err(|_| format!("{} has more than 64 bits, which is the limit", text.trim()))
}

/// As [`number`], and also `1,000,000` and `1e6`.
pub fn count(text: &str) -> Result<u64, String> {
    let mut groups = text.trim().split(',');
    if groups.next().is_some_and(|first| (1..=3).contains(&first.len()))
        && groups.all(|group| group.len() == 3)
        && !text.contains(['e', 'E'])
    {
        return number(&text.replace(',', ""));
    }
    let power = |(digits, zeros): (&str, &str)| {
        digits.trim().parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros.trim().parse().ok()?)?)
    };
    text.split_once(['e', 'E']).and_then(power).map_or_else(|| number(text), Ok)
}

/// `5`, `0.5` or `5s`. More than a year is a year, which every clock can add.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let time = seconds.map(|seconds| Duration::from_secs_f64(seconds.min(365.0 * 86_400.0)));
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0")
}

#[derive(Clone, Debug)]
pub struct Board(pub Vec<u64>);

/// `3,5,6`, `3 5 6`, `(3, 5, 6)` or `[3,5,6]`.
impl std::str::FromStr for Board {
    type Err = String;

    fn from_str(text: &str) -> Result<Board, String> {
        let text = text.trim();
        let unwrapped = |(open, close): (char, char)| text.strip_prefix(open)?.strip_suffix(close);
        let list = [('(', ')'), ('[', ']'), ('{', '}')].into_iter().find_map(unwrapped).unwrap_or(text).trim();
        let items: Vec<&str> = list.strip_suffix(',').unwrap_or(list).split([',', ';']).collect();
        if items.iter().any(|item| item.trim().is_empty()) {
            return Err("a heap is missing; write a board as 3,5,6, with 0 for an empty heap".to_string());
        }
        items.iter().flat_map(|item| item.split_whitespace()).map(number).collect::<Result<_, _>>().map(Board)
    }
}

/// The sizes of a sweep: `8`, `4,8,16`, `2..64` with both ends, or a list of such.
#[derive(Clone, Debug)]
pub struct Sizes(pub Vec<std::ops::RangeInclusive<usize>>);

impl std::str::FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Sizes, String> {
        let size = |text: &str| {
            text.trim()
                .parse::<u32>()
                .map(|size| size as usize)
                .map_err(|_| "write sizes as 8, 4,8,16 or 2..64".to_string())
        };
        let range = |item: &str| {
            let (low, high) =
                ["..=", "..", "-"].iter().find_map(|between| item.split_once(between)).unwrap_or((item, item));
            match (size(low)?, size(high)?) {
                (low, high) if low > high => {
                    Err(format!("the range {low}..{high} is empty; write it as {high}..{low}"))
                }
                (low, high) => Ok(low..=high),
            }
        };
        let ranges: Vec<_> =
            text.split([',', ' ']).filter(|item| !item.is_empty()).map(range).collect::<Result<_, _>>()?;
        if ranges.is_empty() { range("").map(|range| Sizes(vec![range])) } else { Ok(Sizes(ranges)) }
    }
}
