//! Times as logs spell them, to milliseconds since 1970. A time with no zone is taken as it stands.

use jiff::civil::{Date, date};
use serde::{Deserialize, Serialize};

pub const DAY_MS: i64 = 86_400_000;
const EPOCH: Date = date(1970, 1, 1);
/// How each month's name starts in English, German, French, Spanish, Italian, Dutch and Portuguese.
const MONTHS: [&str; 12] = [
    "jan jän ene gen",
    "feb fév fev",
    "mar mär mrz mrt maa",
    "apr avr abr",
    "may mai mag mei",
    "jun juin giu",
    "jul juil lug",
    "aug aoû aou ago",
    "sep set",
    "oct okt ott out",
    "nov",
    "dec dez déc dic",
];
/// Only those that mean the same everywhere, or nearly. Any other is taken as it stands.
const ZONES: [(&str, i64); 11] = [
    ("cet", 1),
    ("cest", 2),
    ("bst", 1),
    ("est", -5),
    ("edt", -4),
    ("cst", -6),
    ("cdt", -5),
    ("mst", -7),
    ("mdt", -6),
    ("pst", -8),
    ("pdt", -7),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DateOrder {
    Day,
    Month,
    Year,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    At(i64),
    /// Three numbers of which any may be the day, and the milliseconds since that day began in UTC.
    Unordered([i64; 3], i64),
}

/// Some numbers would also pass for Unix time, and only a whole column tells what they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Usual,
    /// Days since 1900, as a spreadsheet saves a date that has lost its format.
    SerialDays,
    /// `20130601`, perhaps with hours, minutes and seconds after it.
    Compact,
}

impl Notation {
    pub fn of<'a>(column: impl Iterator<Item = &'a str> + Clone) -> Self {
        let fits = |notation: Self| {
            let read = column.clone().filter(|cell| notation.read(cell).is_some()).count();
            10 * read > 9 * column.clone().count()
        };
        match () {
            () if fits(Self::SerialDays)
                && column.clone().any(|cell| cell.contains(['.', ','])) =>
            {
                Self::SerialDays
            }
            () if fits(Self::Compact) => Self::Compact,
            () => Self::Usual,
        }
    }

    #[inline]
    pub fn read(self, text: &str) -> Option<Time> {
        match self {
            Self::Usual => Time::read(text),
            Self::SerialDays => {
                let days = text.replace(',', ".").parse::<f64>().ok()?;
                let seconds = ((days - 25_569.0) * 86_400.0).round() as i64;
                (25_569.0..60_000.0).contains(&days).then(|| Time::At(1000 * seconds))
            }
            Self::Compact => {
                let digits: Vec<u8> = text.bytes().filter(|byte| !b"TZ _".contains(byte)).collect();
                let two = |at: usize| digits.get(at..at + 2).map_or(Some(0), number);
                let is_whole =
                    matches!(digits.len(), 8 | 10 | 12 | 14) && matches!(two(0)?, 19 | 20);
                let day =
                    midnight(100 * two(0)? + two(2)?, two(4)?, two(6)?).filter(|_| is_whole)?;
                Some(Time::At(day + clock(two(8)?, two(10)?, two(12)?)?))
            }
        }
    }
}

impl Time {
    #[inline]
    pub fn read(text: &str) -> Option<Self> {
        iso(text.as_bytes()).or_else(|| counted(text)).map(Self::At).or_else(|| spelt(text))
    }

    /// None if there is no such day when `order` says which number comes first.
    pub fn in_order(self, order: DateOrder) -> Option<i64> {
        match (self, order) {
            (Self::At(time), _) => Some(time),
            (Self::Unordered([day, month, year], clock), DateOrder::Day)
            | (Self::Unordered([month, day, year], clock), DateOrder::Month)
            | (Self::Unordered([year, month, day], clock), DateOrder::Year) => {
                Some(midnight(year, month, day)? + clock)
            }
        }
    }
}

/// `2013-06-01 14:05`
pub fn written(time_ms: i64) -> String {
    let time = jiff::Timestamp::from_millisecond(time_ms).unwrap_or_default();
    time.strftime("%Y-%m-%d %H:%M").to_string()
}

#[inline]
fn midnight(year: i64, month: i64, day: i64) -> Option<i64> {
    let year = year
        + if year < 69 {
            2000
        } else if year < 100 {
            1900
        } else {
            0
        };
    let date =
        Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()?;
    (year >= 1000).then(|| date.duration_since(EPOCH).as_secs() * 1000)
}

#[inline]
fn clock(hour: i64, minute: i64, second: i64) -> Option<i64> {
    let time = 1000 * (3600 * hour + 60 * minute + second);
    (minute < 60 && second <= 60 && time <= DAY_MS).then_some(time)
}

#[inline]
fn number(digits: &[u8]) -> Option<i64> {
    digits.iter().try_fold(0_i64, |value, digit| {
        let digit = Some(digit.wrapping_sub(b'0')).filter(|&digit| digit < 10)?;
        value.checked_mul(10)?.checked_add(digit.into())
    })
}

/// The milliseconds in the digits after a decimal mark.
fn fraction(digits: &[u8]) -> Option<i64> {
    let kept = digits.len().min(3);
    let is_number = digits.iter().all(u8::is_ascii_digit);
    is_number.then_some(number(&digits[..kept])? * 10_i64.pow(3 - kept as u32))
}

/// The commonest spelling, quickly: `2013-06-01T14:05:09.123Z`.
#[inline]
fn iso(text: &[u8]) -> Option<i64> {
    let (whole, rest) = text.split_first_chunk::<19>()?;
    let [_, _, _, _, b'-', _, _, b'-', _, _, b'T' | b' ', _, _, b':', _, _, b':', _, _] = whole
    else {
        return None;
    };
    let milli = match rest.strip_suffix(b"Z").or(rest.strip_suffix(b"+00:00")).unwrap_or(rest) {
        [] => 0,
        [b'.', digits @ ..] => fraction(digits)?,
        _ => return None,
    };
    let two = |at: usize| number(&whole[at..at + 2]);
    let day = midnight(number(&whole[..4]).filter(|&year| year >= 1000)?, two(5)?, two(8)?)?;
    Some(day + clock(two(11)?, two(14)?, two(17)?)? + milli)
}

/// Unix time, whose size tells its unit.
#[inline]
fn counted(text: &str) -> Option<i64> {
    let bytes = text.as_bytes();
    let (whole, rest) =
        bytes.split_at(bytes.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let milli = match rest {
        [] => 0,
        [b'.' | b',', digits @ ..] => fraction(digits)?,
        _ => return None,
    };
    let count = number(whole).filter(|_| !whole.is_empty())?;
    match whole.len() {
        ..=11 => Some(1000 * count + milli),
        12..=14 => Some(count),
        15 | 16 => Some(count / 1000),
        _ => Some(count / 1_000_000),
    }
}

/// Any other spelling: `Sat Jun 01 14:05:09 +0000 2013`, `1/6/13, 2:05 p. m.`, `2013年6月1日 下午2:05`.
fn spelt(text: &str) -> Option<Time> {
    let text = Some(text).filter(|text| text.len() < 80)?.to_lowercase();
    let (mut rest, mut mark) = (text.as_str(), ' ');
    let (mut date, mut month) = (Vec::<&str>::new(), None);
    let (mut time, mut milli) = (Vec::<i64>::new(), 0);
    let (mut is_afternoon, mut offset_minutes) = (None, 0);
    while let Some(first) = rest.chars().next() {
        let kind = |c: char| (c.is_ascii_digit(), c.is_alphabetic());
        let token;
        let length = match kind(first) {
            (false, false) => first.len_utf8(),
            same => rest.find(|c| kind(c) != same).unwrap_or(rest.len()),
        };
        (token, rest) = rest.split_at(length);
        let has_date = date.len() + usize::from(month.is_some()) >= 3;
        if first.is_alphabetic() {
            let is_named = |starts: &&str| starts.split(' ').any(|start| token.starts_with(start));
            match token {
                // Other words, as in “a las 12:30” and “am 1. Juni”.
                "a" | "p" if time.is_empty() => {}
                "am" if time.is_empty() && !has_date => {}
                "am" | "a" | "vorm" | "morgens" | "nachts" | "öö" | "ص" | "上午" | "凌晨"
                | "早上" | "오전" | "午前" => is_afternoon = Some(false),
                "pm" | "p" | "nachm" | "mittags" | "abends" | "ös" | "م" | "下午" | "晚上"
                | "傍晚" | "오후" | "午後" => is_afternoon = Some(true),
                // Greek, Czech, Finnish and Afrikaans, after the clock. “π.μ.” comes as two words.
                "πμ" | "π" | "dop" | "ap" | "vm" if !time.is_empty() => {
                    is_afternoon = Some(false)
                }
                "μμ" | "μ" | "odp" | "ip" | "nm" if !time.is_empty() => {
                    is_afternoon = is_afternoon.or(Some(true))
                }
                // The last wins, since “mar.” is also Tuesday.
                _ => month = MONTHS.iter().position(is_named).map(|at| at as i64 + 1).or(month),
            }
            let zone = ZONES.iter().find(|(name, _)| *name == token);
            offset_minutes = zone.map_or(offset_minutes, |(_, hours)| 60 * hours);
        } else if first.is_ascii_digit() {
            let value = number(token.as_bytes()).filter(|_| token.len() <= 9)?;
            match (time.len(), mark) {
                (1 | 2, ':' | '.' | 'h') => time.push(value),
                (3, '.' | ',') => milli = fraction(token.as_bytes())?,
                (2.., '+' | '-' | '−') => {
                    let minutes =
                        match rest.strip_prefix(':').and_then(|rest| rest.split_at_checked(2)) {
                            Some((minutes, after)) => {
                                rest = after;
                                60 * value + number(minutes.as_bytes())?
                            }
                            None if token.len() == 4 => 60 * (value / 100) + value % 100,
                            None => 60 * value,
                        };
                    offset_minutes = if mark == '+' { minutes } else { -minutes };
                }
                (0, _) if has_date || token.len() <= 2 && rest.starts_with(':') => time.push(value),
                _ => date.push(token),
            }
        }
        mark = first;
    }
    let [mut hour, minute, second] = [0, 1, 2].map(|at| time.get(at).copied().unwrap_or(0));
    if let Some(is_afternoon) = is_afternoon.filter(|_| hour <= 12) {
        hour = hour % 12 + 12 * i64::from(is_afternoon);
    }
    let clock = clock(hour, minute, second)? + milli - 60_000 * offset_minutes;
    let value = |digits: &str| number(digits.as_bytes());
    let day = match (month, &date[..]) {
        _ if offset_minutes.abs() > 15 * 60 => None,
        (None, &[year, month, day]) if year.len() == 4 => {
            midnight(value(year)?, value(month)?, value(day)?)
        }
        (None, &[a, b, c]) => {
            return Some(Time::Unordered([value(a)?, value(b)?, value(c)?], clock));
        }
        (Some(month), &[year, day]) if year.len() == 4 => {
            midnight(value(year)?, month, value(day)?)
        }
        (Some(month), &[day, year]) => midnight(value(year)?, month, value(day)?),
        _ => None,
    };
    Some(Time::At(day? + clock))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_one_moment_gives_that_moment() {
        for text in [
            "1370095500",
            "1370095500.0",
            "1370095500000",
            "1370095500000000",
            "1370095500000000000",
            "2013-06-01T14:05:00Z",
            "2013-06-01 14:05",
            "2013-06-01T16:05:00.000+02:00",
            "2013-06-01 09:05:00 -0500",
            "2013/06/01 10:05:00 EDT",
            "Sat Jun 01 14:05:00 +0000 2013",
            "Sat, 1 Jun 2013 14:05:00 GMT",
            "June 1st, 2013 at 2:05 PM",
            "01-Jun-13 14:05",
            "1. Juni 2013, 14.05",
            "1 juin 2013 14h05",
            "01JUN2013:14:05:00",
            "01.06.13, 2:05 nachm.",
            "1.06.2013 ÖS 2:05",
            "1/6/13, 2:05\u{202f}p. m.",
            "01.06.2013 14:05:00",
            "1/6/2013 2:05 μμ",
            "1/6/2013 2:05 μ.μ.",
            "14:05, 1/6/2013",
            "2013年6月1日 下午2:05",
        ] {
            let time = Time::read(text).and_then(|time| time.in_order(DateOrder::Day));
            assert_eq!(time, Some(1_370_095_500_000), "{text}");
        }
        for text in ["41426,58680556", "201306011405", "20130601T140500Z", "1370095500"] {
            let time = Notation::of([text].into_iter()).read(text);
            assert_eq!(time, Some(Time::At(1_370_095_500_000)), "{text}");
        }
    }

    #[test]
    fn a_word_before_the_clock_is_not_the_morning() {
        for text in ["1 de junio de 2013 a las 12:30", "am 1. Juni 2013 um 12:30"] {
            assert_eq!(Time::read(text), Time::read("2013-06-01 12:30"), "{text}");
        }
    }

    #[test]
    fn the_greek_morning_ends_as_the_afternoon_does() {
        assert_eq!(Time::read("2013-06-01 12:30 π.μ."), Time::read("2013-06-01 00:30"));
    }

    #[test]
    fn what_is_no_moment_is_refused() {
        for text in
            ["", "yesterday", "14:05", "2013-02-30 10:00:00", "2013-06-01 25:00", "1.37E+12"]
        {
            assert_eq!(
                Time::read(text).and_then(|time| time.in_order(DateOrder::Day)),
                None,
                "{text}"
            );
        }
    }
}
