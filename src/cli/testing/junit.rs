//! `test --junit`.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::report::{TestResult, fault, name};
use crate::files::output_kind::{FileMatch, OutputKind, SOURCE_ENDINGS};
use crate::files::seal;
use crate::text::{Problem, Result};
use crate::view::plain;

pub const JUNIT: OutputKind =
    OutputKind { noun: "an unedited JUnit report from wildcraft", recognise, barred_endings: SOURCE_ENDINGS };

const ROOT: &str = "<testsuites name=\"wildcraft\"";

/// One from release 2 has no seal before its root, and a build that runs again must not fail on it.
fn recognise(text: &str) -> FileMatch {
    let Some((_, body)) = text.strip_prefix("<?xml ").and_then(|rest| rest.split_once("?>")) else {
        return FileMatch::Foreign;
    };
    FileMatch::own_if(body.trim_start().starts_with(ROOT) || body.contains(ROOT) && seal::is_intact(text))
}

pub fn junit(results: &[TestResult]) -> Result<String> {
    let mut suite = TestSuite::new("wildcraft");
    suite.add_test_cases(results.iter().map(case));
    let mut report = Report::new("wildcraft");
    report.add_test_suite(suite);
    let xml = report
        .to_string()
        .map_err(|error| Problem::load(format!("cannot make the JUnit report: {error}")))?;
    // `quick_junit` counts skips on the root too, which the JUnit schema forbids, and it lets through
    // two characters that XML forbids.
    let xml = xml
        .replacen(" skipped=\"0\"", "", 1)
        .replace('\u{fffe}', "\\u{fffe}")
        .replace('\u{ffff}', "\\u{ffff}");
    Ok(seal::filled(&xml.replacen(ROOT, &format!("<!-- {} -->\n{ROOT}", seal::BLANK), 1)))
}

fn case(result: &TestResult) -> TestCase {
    let status = fault(&result.status).map_or_else(TestCaseStatus::success, |(what, details)| {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message(what).set_description(plain(&details));
        status
    });
    let mut case = TestCase::new(name(&result.path), status);
    // Viewers group tests by the dotted parts of a class.
    let class = name(&result.path.with_extension("")).trim_start_matches(['.', '/']).replace('/', ".");
    case.set_classname(class);
    case
}
