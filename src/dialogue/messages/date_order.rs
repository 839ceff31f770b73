//! Which number of a date such as 01/02/13 is the day. Only a whole file can tell.

use super::formats::{Item, LogFile};
use super::time::{DateOrder, Time};
use crate::jobs::Progress;
use crate::table::Part;
use crate::{Error, Result};

/// With fewer dates, rows may stand in order by chance.
const LEAST_FOR_SEQUENCE: usize = 20;

/// As the first dates tell that can be read in one order only; else as the user has `chosen`.
pub fn of(file: &LogFile, chosen: Option<DateOrder>, progress: &Progress) -> Result<DateOrder> {
    if chosen == Some(DateOrder::Year) {
        return Ok(DateOrder::Year);
    }
    let (mut parts, mut part) = (file.parts()?, Part::default());
    let (mut votes, mut example) = ([0_usize; 2], None);
    // The first and last time under each order, unless some date does not fit the year's coming first.
    let (mut spans, mut fits_year, mut first) = ([(i64::MAX, i64::MIN); 3], true, None);
    // With the day first wherever that is possible, and with the month first.
    let mut sequences = [Sequence::default(); 2];
    while votes == [0, 0] && parts.next(&mut part, &Progress::default())? {
        progress.check()?;
        file.each(&part, |_, item| {
            let Item::Message(message) = item else { return };
            let Some(time @ Time::Unordered(..)) = file.time(message.time) else { return };
            let readings @ [by_day, by_month, by_year] =
                [DateOrder::Day, DateOrder::Month, DateOrder::Year]
                    .map(|order| time.in_order(order));
            for (span, time) in spans.iter_mut().zip(readings) {
                *span = time.map_or(*span, |time| (span.0.min(time), span.1.max(time)));
            }
            sequences[0].add(by_day.or(by_month));
            sequences[1].add(by_month.or(by_day));
            fits_year &= by_year.is_some();
            first.get_or_insert_with(|| message.time.to_owned());
            match [by_day, by_month] {
                [Some(_), None] => votes[0] += 1,
                [None, Some(_)] => votes[1] += 1,
                [a, b] if a != b => _ = example.get_or_insert_with(|| message.time.to_owned()),
                _ => {}
            }
        })?;
    }
    // Read with the day first, 24/06/21 and 24/06/22 would lie a year apart.
    let [by_day, _, by_year] = spans.map(|(first, last)| last.saturating_sub(first));
    if fits_year && votes[1] == 0 && by_year < by_day / 4 && by_day > 0 {
        (votes, example) = ([1, 1], first);
    }
    let (order, [own, other]) = match votes {
        [0, 0] if example.is_none() => return Ok(DateOrder::Day),
        // A few dates against very many are slips, and are counted as such.
        [day, month] if day > 20 * month => (DateOrder::Day, sequences),
        [day, month] if month > 20 * day => (DateOrder::Month, [sequences[1], sequences[0]]),
        _ => {
            return chosen.ok_or_else(|| Error::WhichDateOrder {
                path: file.input.path().into(),
                example: example.unwrap_or("13/01 beside 01/13".into()),
            });
        }
    };
    match example.filter(|_| chosen.is_none() && other.is_in_order() && own.breaks() > 0) {
        None => Ok(order),
        Some(example) => Err(Error::new(format!(
            "dates such as {example} seem to have day and month swapped, as a spreadsheet leaves them when it opens \
             another country's file: only that way do the rows run in order. Open the original file, or write the \
             dates as 2013-06-01."
        ))),
    }
}

/// How often time goes forward and back from row to row.
#[derive(Clone, Copy, Default)]
struct Sequence {
    latest: Option<i64>,
    forward: usize,
    back: usize,
}

impl Sequence {
    fn add(&mut self, time: Option<i64>) {
        if let Some((time, latest)) = time.zip(self.latest) {
            self.forward += usize::from(time > latest);
            self.back += usize::from(time < latest);
        }
        self.latest = time.or(self.latest);
    }

    /// A log may have its oldest or its newest message first.
    fn breaks(self) -> usize {
        self.forward.min(self.back)
    }

    fn is_in_order(self) -> bool {
        self.breaks() == 0 && self.forward + self.back >= LEAST_FOR_SEQUENCE
    }
}
