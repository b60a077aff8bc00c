//! Results for the terminal.

use super::TextTable;
use crate::lab::results::{Comparison, Summary};
use crate::lab::statistics::Histogram;
use crate::text::{table, wrap};
use crate::view::{BOLD, paint};

const BINS: usize = 14;
const BAR_WIDTH: f64 = 44.0;

impl Summary {
    pub fn text(&self) -> String {
        let mut parts = vec![format!("{}: {}", paint(BOLD, self.title()), self.extent())];
        let mut tables = self.sections().into_iter().map(TextTable::text);
        // The pictures follow the first table, whose figures they draw.
        parts.extend(tables.next());
        for (title, histogram) in
            [("Turns in a round", &self.tally.turns), ("Points for a win", &self.tally.points)]
        {
            if histogram.count() > 0 {
                parts.push(format!("{}\n{}", paint(BOLD, title), bars(histogram)));
            }
        }
        parts.extend(tables);
        parts.join("\n\n")
    }
}

impl Comparison {
    pub fn text(&self) -> String {
        let mut parts = vec![self.extent()];
        if self.is_brief || self.others().is_empty() {
            parts.extend([self.overview().text(), wrap(&self.legend(), 0)]);
            parts.extend(self.nearest());
            return parts.join("\n\n");
        }
        let from = paint(BOLD, &self.first().label);
        for variant in self.others() {
            parts.push(format!(
                "From {from} to {}\n{}",
                paint(BOLD, &variant.label),
                self.details(variant).text()
            ));
        }
        parts.push(wrap(&self.legend(), 0));
        parts.extend(self.others().iter().map(|variant| wrap(&self.verdict_sentence(variant), 0)));
        parts.join("\n\n")
    }
}

impl TextTable {
    pub(super) fn text(self) -> String {
        let header: Vec<&str> = self.header.iter().map(String::as_str).collect();
        let text = table(&header, self.rows, usize::MAX);
        let (header, rows) = text.split_once('\n').unwrap_or((&text, ""));
        format!("{}\n{rows}", paint(BOLD, header))
    }
}

fn bars(histogram: &Histogram) -> String {
    let bins = histogram.bins(BINS);
    let shares = histogram.shares(bins, BINS);
    let tallest = shares.iter().copied().fold(0.0, f64::max);
    let last_used = shares.iter().rposition(|share| *share > 0.0).unwrap_or(0);
    let line = |(bin, share): (usize, &f64)| {
        let low = bins.start_of(bin);
        let label = if bin + 1 == BINS {
            format!("{low}+")
        } else if bins.width == 1 {
            low.to_string()
        } else {
            format!("{low}-{}", low + bins.width - 1)
        };
        let bar = "█".repeat((BAR_WIDTH * share / tallest).round() as usize);
        format!("{label:>11} {:>5.1}% {bar}", 100.0 * share).trim_end().to_owned()
    };
    shares[..=last_used].iter().enumerate().map(line).collect::<Vec<_>>().join("\n")
}
