//! The form to write, and where.

use std::path::{Path, PathBuf};

use super::args::{PrintArgs, PrintFormat};
use crate::cli::args::named_after;
use crate::deck::Rulebook;
use crate::files::shown;
use crate::text::{Problem, Result};

/// Each with its name for `--format`, and its ending.
const FORMATS: [(PrintFormat, &str, &str); 5] = [
    (PrintFormat::Pdf, "pdf", "pdf"),
    (PrintFormat::Png, "png", "png"),
    (PrintFormat::Svg, "svg", "svg"),
    (PrintFormat::Tts, "tts", "json"),
    (PrintFormat::Csv, "csv", "csv"),
];

pub struct Destination {
    pub format: PrintFormat,
    /// For a picture of each card, their folder. For Tabletop Simulator, the object's file.
    pub file: PathBuf,
}

impl Destination {
    pub fn of(args: &PrintArgs, rules: &Rulebook) -> Result<Self> {
        let out = args.out.as_deref();
        let ending = out.and_then(Path::extension).unwrap_or_default();
        let by_ending = FORMATS.into_iter().find(|(.., known)| ending.eq_ignore_ascii_case(known));
        let by_flag = FORMATS.into_iter().find(|(format, ..)| Some(*format) == args.format);
        let (format, name, ending) = match (by_flag, by_ending, out) {
            (Some(flag), Some(ending), Some(out)) if flag != ending => {
                return Err(Problem::syntax(format!("{} is no name for `--format {}`", shown(out), flag.1))
                    .help("leave out `--format`, or change the ending"));
            }
            (None, None, Some(out)) => {
                return Err(Problem::syntax(format!("the name {} does not say what to write", shown(out)))
                    .help("end it in .pdf, .png, .svg, .json or .csv, or add `--format`"));
            }
            _ => by_flag.or(by_ending).unwrap_or(FORMATS[0]),
        };
        let own_file = named_after(rules, &format!(".{ending}"));
        let folder = || out.map_or_else(|| named_after(rules, &format!("-{name}")), Path::to_owned);
        let file = match format {
            PrintFormat::Png | PrintFormat::Svg if by_ending.is_some() => {
                folder().with_file_name(folder().file_stem().unwrap_or_default())
            }
            PrintFormat::Png | PrintFormat::Svg => folder(),
            PrintFormat::Tts if by_ending.is_none() => folder().join(own_file),
            _ => out.map_or(own_file, Path::to_owned),
        };
        Ok(Self { format, file })
    }
}
