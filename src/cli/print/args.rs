//! The arguments of `wildcraft print`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::print::{Layout, MAX_OFFSET};
use crate::text::Result;

const MAX_BLEED: f32 = 10.0;
const DEFAULT_PAPER: &str = "a4";
const DEFAULT_DPI: u16 = 300;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PrintFormat {
    /// Pages to cut out, and the rules
    Pdf,
    /// A folder with a picture of each card
    Png,
    /// The same, as drawings
    Svg,
    /// Sheets and a saved object for Tabletop Simulator
    Tts,
    /// A row for each card, for nanDECK or Squib
    Csv,
}

#[derive(Args)]
pub struct PrintArgs {
    /// The deck, with any +MOD and +KEY=VALUE
    #[arg(default_value = crate::deck::DEFAULT_DECK)]
    pub deck: String,
    /// The file or folder to write [default: named after the deck]
    #[arg(long, short, value_name = "PATH")]
    pub out: Option<PathBuf>,
    /// What to write [default: by the ending of --out, or else pdf]
    #[arg(long, short, value_enum, ignore_case = true)]
    pub format: Option<PrintFormat>,
    /// Only what is new: the cards that the deck it is a variant of lacks
    #[arg(long, conflicts_with_all = ["only", "not_in"])]
    pub new: bool,
    /// Only these cards: all copies of each NAME, or so many with NAME=COUNT
    #[arg(long, value_name = "CARDS", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Only the cards that this other deck lacks
    #[arg(long, value_name = "DECK", conflicts_with = "only")]
    pub not_in: Option<String>,
    /// The cards' size: poker, bridge, uno, mini, tarot, or as in 60x90 (millimetres) or 2.5x3.5in [default: poker; uno for stickers and inserts]
    #[arg(long, value_name = "SIZE")]
    pub size: Option<String>,
    /// How the pages become cards
    #[arg(long, value_enum, ignore_case = true, default_value = "duplex")]
    pub layout: Layout,
    /// Move the backs so many millimetres right and down, for a printer that shifts them, as in 1.5,-0.5
    #[arg(long, value_name = "RIGHT,DOWN", allow_hyphen_values = true, value_parser = offset)]
    pub offset: Option<(f32, f32)>,
    /// a4, letter, a3, a5, legal, or millimetres
    #[arg(long, value_name = "SIZE", default_value = DEFAULT_PAPER)]
    pub paper: String,
    /// How far each card goes on beyond its cut, in millimetres or as in 0.125in, which it is if left out
    #[arg(long, value_name = "MM", num_args = 0..=1, default_value_t = 0.0, default_missing_value = "0.125in", value_parser = bleed)]
    pub bleed: f32,
    /// Leave the ground of each card white
    #[arg(long)]
    pub save_ink: bool,
    /// Leave out the backs
    #[arg(long)]
    pub no_backs: bool,
    /// Leave out the rules sheet
    #[arg(long)]
    pub no_rules: bool,
    /// A .ttf or .otf font for letters that the built-in one lacks, before the computer's own; may be repeated
    #[arg(long, value_name = "FILE")]
    pub font: Vec<PathBuf>,
    /// Pixels to the inch, for png
    #[arg(long, value_name = "N", default_value_t = DEFAULT_DPI, value_parser = clap::value_parser!(u16).range(20..=1200))]
    pub dpi: u16,
    /// The address that the sheets will have on the web, for tts
    #[arg(long, value_name = "ADDRESS")]
    pub url: Option<String>,
    /// Pair the faces of two-sided cards as a game with this seed does
    #[arg(long, short, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl PrintArgs {
    /// The flags that are given, and mean nothing to this format.
    pub fn unused_flags(&self, format: PrintFormat) -> Vec<&'static str> {
        use PrintFormat::{Csv, Pdf, Png, Tts};
        let is_cut_out = !matches!(format, Tts | Csv);
        let flags = [
            (
                "`--bleed`",
                self.bleed > 0.0 && (!is_cut_out || format == Pdf && self.layout == Layout::Folded),
            ),
            ("`--layout`", self.layout != Layout::Duplex && format != Pdf),
            (
                "`--offset`",
                self.offset.is_some() && (format != Pdf || self.layout != Layout::Duplex || self.no_backs),
            ),
            (
                "`--no-backs`",
                self.no_backs && (!is_cut_out || format == Pdf && self.layout == Layout::Folded),
            ),
            ("`--save-ink`", self.save_ink && format == Csv),
            ("`--paper`", self.paper != DEFAULT_PAPER && format != Pdf),
            ("`--dpi`", self.dpi != DEFAULT_DPI && format != Png),
            ("`--url`", self.url.is_some() && format != Tts),
        ];
        flags.into_iter().filter(|(_, is_idle)| *is_idle).map(|(flag, _)| flag).collect()
    }
}

fn bleed(text: &str) -> Result<f32, String> {
    let (number, in_mm) = text.strip_suffix("in").map_or((text.trim_end_matches("mm"), 1.0), |it| (it, 25.4));
    let number = number.trim().replace(',', ".").parse().ok().map(|number: f32| number * in_mm);
    number.filter(|mm| (0.0..=MAX_BLEED).contains(mm)).ok_or(format!("give 0 to {MAX_BLEED} millimetres"))
}

fn offset(text: &str) -> Result<(f32, f32), String> {
    let length = |text: &str| {
        text.trim().trim_end_matches("mm").parse().ok().filter(|mm: &f32| mm.abs() <= MAX_OFFSET)
    };
    let (right, down) = text.split_once(',').unwrap_or((text, ""));
    length(right)
        .zip(length(down))
        .ok_or(format!("give two lengths of up to {MAX_OFFSET} millimetres, as in 1.5,-0.5"))
}
