//! `--report`: one page that needs no other file and runs no script.

use html_escape::encode_safe as escape;

use super::Section;
use super::chart::{self, Series};
use crate::files::output_kind::{FileMatch, OutputKind, SOURCE_ENDINGS};
use crate::files::seal;
use crate::lab::play::{Tally, shell_word};
use crate::lab::results::{Comparison, Figure, MeasuredVariant, Summary};
use crate::lab::statistics::{Estimate, Histogram};

pub const REPORT: OutputKind =
    OutputKind { noun: "an unedited report from wildcraft", recognise, barred_endings: SOURCE_ENDINGS };

const OPENING: &str = "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">";

const BINS: usize = 30;
/// More distributions than this in one picture could not be told apart.
const MAX_CURVES: usize = 6;

fn recognise(text: &str) -> FileMatch {
    FileMatch::own_if(text.starts_with(OPENING) && seal::is_intact(text))
}

fn page(title: &str, arguments: &[String], body: &str) -> String {
    let command: Vec<String> = arguments.iter().map(|argument| shell_word(argument)).collect();
    seal::filled(&format!(
        "{OPENING}<meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta name=\"generator\" content=\"{seal}\">\n\
         <title>{title}</title><style>\n{style}</style></head><body>\n<h1>{title}</h1>\n{body}\n\
         <h2>The command that made this page</h2>\n<pre>wildcraft {command}</pre>\n</body></html>\n",
        seal = seal::BLANK,
        title = escape(title),
        style = include_str!("report.css"),
        command = html_escape::encode_text(&command.join(" ")),
    ))
}

fn paragraph(class: &str, text: &str) -> String {
    format!("<p class=\"{class}\">{}</p>\n", escape(text))
}

fn side_by_side(pictures: impl IntoIterator<Item = String>) -> String {
    format!("<div class=\"grid-of\">\n{}</div>\n", pictures.into_iter().collect::<String>())
}

impl Section {
    fn html(self) -> String {
        let row = |tag: &str, cells: Vec<String>| {
            format!(
                "<tr>{}</tr>\n",
                cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).collect::<String>()
            )
        };
        let header = row("th", self.header);
        format!(
            "<div class=\"table\"><table>{header}{}</table></div>\n",
            self.rows.into_iter().map(|cells| row("td", cells)).collect::<String>()
        )
    }
}

fn times(factor: f64, Estimate { value, low, high }: Estimate) -> Estimate {
    Estimate { value: factor * value, low: factor * low, high: factor * high }
}

fn distributions(tallies: &[(&str, &Tally)]) -> [String; 2] {
    let picture = |title: &str, of: fn(&Tally) -> &Histogram| {
        let mut all = Histogram::default();
        tallies.iter().for_each(|(_, tally)| all.merge(of(tally)));
        let bins = all.bins(BINS);
        // A tail too thin to see gets no room.
        let shown = all.shares(bins, BINS).iter().rposition(|share| *share > 0.001).unwrap_or(0) + 1;
        let labels: Vec<String> = (0..shown).map(|bin| bins.start_of(bin).to_string()).collect();
        let exact = |share: f64| Some(times(100.0, Estimate { value: share, low: share, high: share }));
        let series = |(name, tally): &(&str, &Tally)| Series {
            name: (*name).to_owned(),
            points: of(tally).shares(bins, shown).into_iter().map(exact).collect(),
        };
        chart::steps(title, &labels, &tallies.iter().map(series).collect::<Vec<_>>())
    };
    [
        picture("Turns in a round (% of rounds)", |tally| &tally.turns),
        picture("Points for a win (% of wins)", |tally| &tally.points),
    ]
}

/// Wins by seat, and places if the games have them.
fn seat_charts(tallies: &[(&str, &Tally)]) -> Vec<String> {
    let seats = |tally: &Tally| tally.figures.seats.len();
    let most = tallies.iter().map(|(_, tally)| seats(tally)).max().unwrap_or(0);
    let labels: Vec<String> = (1..=most).map(|seat| seat.to_string()).collect();
    let series = |point: &dyn Fn(&Tally, usize) -> Option<Estimate>| -> Vec<Series> {
        let series = |(name, tally): &(&str, &Tally)| Series {
            name: (*name).to_owned(),
            points: (0..seats(tally)).map(|seat| point(tally, seat)).collect(),
        };
        tallies.iter().map(series).collect()
    };
    // Shares of wins compare only at tables of one size.
    let wins = if tallies.iter().all(|(_, tally)| seats(tally) == most && !tally.has_empty_seats()) {
        let shares = series(&|tally, seat| Some(times(100.0, tally.figures.seats[seat].share()?)));
        chart::bars("Rounds won (%), by seat from the dealer's left", &labels, &shares)
    } else {
        let edges = series(&|tally, seat| Some(times(100.0, tally.seat_edge(seat)?)));
        chart::bars("Edge (points), by seat from the dealer's left", &labels, &edges)
    };
    let places = series(&|tally, seat| tally.mean_place(&tally.figures.seat_places[seat].place));
    let has_places = places.iter().flat_map(|series| &series.points).any(Option::is_some);
    let places =
        has_places.then(|| chart::curves("Mean place, by seat from the dealer's left", &labels, &places));
    std::iter::once(wins).chain(places).collect()
}

impl Summary {
    /// `arguments` are those of the command that is running.
    pub fn report(&self, arguments: &[String]) -> String {
        let pictures =
            distributions(&[("", &self.tally)]).into_iter().chain(seat_charts(&[("", &self.tally)]));
        let mut body = vec![paragraph("note", &self.extent()), side_by_side(pictures)];
        body.extend(self.sections().into_iter().map(Section::html));
        page(&self.title(), arguments, &body.concat())
    }
}

impl Comparison {
    /// `arguments` are those of the command that is running.
    pub fn report(&self, arguments: &[String]) -> String {
        let mut body = vec![paragraph("note", &self.extent())];
        body.extend(self.nearest().map(|nearest| paragraph("verdict", &nearest)));
        body.extend([self.overview().html(), paragraph("note", &self.legend())]);
        if !self.first().variant.varied.is_empty() {
            body.push(side_by_side(self.columns().iter().map(|figure| self.sweep_curves(figure))));
        }
        let drawn = self.variants.iter().step_by(self.variants.len().div_ceil(MAX_CURVES));
        let tallies: Vec<_> = drawn.map(|variant| (variant.label.as_str(), &variant.plain.tally)).collect();
        body.push(side_by_side(distributions(&tallies).into_iter().chain(seat_charts(&tallies))));
        body.extend(self.others().iter().map(|variant| self.changes_html(variant)));
        let title = format!("{}: {} variants", self.first().plain.rules.name, self.variants.len());
        page(&title, arguments, &body.concat())
    }

    fn changes_html(&self, variant: &MeasuredVariant) -> String {
        let title = format!("From {} to {}", self.first().label, variant.label);
        let verdict = paragraph("verdict", &self.verdict_sentence(variant));
        let details =
            [verdict, side_by_side(self.difference_charts(variant)), self.details(variant).html()].concat();
        if self.is_brief {
            format!("<details><summary>{}</summary>{details}</details>\n", escape(&title))
        } else {
            format!("<h2>{}</h2>\n{details}", escape(&title))
        }
    }

    fn difference_charts(&self, variant: &MeasuredVariant) -> [String; 2] {
        let mut amounts = Vec::new();
        let mut shares = Vec::new();
        for figure in &self.figures {
            let Some(change) = self.difference(variant, figure) else { continue };
            let base = self.first().estimate(figure).map_or(0.0, |base| base.value.abs());
            if figure.scale().is_fraction() {
                shares.push((figure.label(), times(100.0, change)));
            } else if base > 0.0 {
                amounts.push((figure.label(), times(100.0 / base, change)));
            }
        }
        [
            chart::intervals("Change in amounts (%)", &amounts),
            chart::intervals("Change in shares (points)", &shares),
        ]
    }

    /// The first varied key runs along the bottom, with a curve for each setting of the rest.
    fn sweep_curves(&self, figure: &Figure) -> String {
        let first = &self.first().variant;
        let has_one_deck = self.variants.iter().all(|measured| measured.variant.deck == first.deck);
        let mut labels: Vec<String> = Vec::new();
        let mut series: Vec<Series> = Vec::new();
        for measured in &self.variants {
            let (_, along) = &measured.variant.varied[0];
            if !labels.contains(along) {
                labels.push(along.clone());
            }
            let name = measured.variant.label(!has_one_deck, 1);
            let point = measured.estimate(figure).map(|estimate| times(figure.scale().scaled(1.0), estimate));
            match series.iter_mut().find(|series| series.name == name) {
                Some(series) => series.points.push(point),
                None => series.push(Series { name, points: vec![point] }),
            }
        }
        let (key, _) = &first.varied[0];
        chart::curves(&format!("{}, by {key}", figure.label()), &labels, &series)
    }
}
