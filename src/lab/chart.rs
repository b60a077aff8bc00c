//! The report's two kinds of picture, as SVG that scales with the page.

use html_escape::encode_safe as escape;

use super::statistics::Estimate;

const WIDTH: f64 = 420.0;
const COLORS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#555555"];

/// A named line through points, each perhaps with an interval.
pub struct Series {
    pub name: String,
    pub points: Vec<Option<Estimate>>,
}

/// Maps values onto a stretch of the picture, between round numbers.
struct Axis {
    ticks: Vec<f64>,
    pixels: (f64, f64),
}

impl Axis {
    fn around(values: impl Iterator<Item = f64>, pixels: (f64, f64)) -> Self {
        let (low, high) = values
            .filter(|value| value.is_finite())
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let (low, high) = if low < high { (low, high) } else { (low.min(0.0) - 1.0, high.max(0.0) + 1.0) };
        let magnitude = 10_f64.powf(((high - low) / 5.0).log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|digit| digit * magnitude)
            .into_iter()
            .find(|step| (high - low) / step <= 5.0)
            .unwrap_or(10.0 * magnitude);
        Self {
            ticks: ((low / step).floor() as i64..=(high / step).ceil() as i64)
                .map(|tick| tick as f64 * step)
                .collect(),
            pixels,
        }
    }

    fn at(&self, value: f64) -> f64 {
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        self.pixels.0 + (self.pixels.1 - self.pixels.0) * ((value - low) / (high - low)).clamp(0.0, 1.0)
    }
}

fn tick_label(tick: f64) -> f64 {
    (tick * 1e6).round() / 1e6
}

fn line((x1, y1): (f64, f64), (x2, y2): (f64, f64), style: &str) -> String {
    format!("<line x1=\"{x1:.1}\" y1=\"{y1:.1}\" x2=\"{x2:.1}\" y2=\"{y2:.1}\" {style}/>")
}

fn label(x: f64, y: f64, anchor: &str, text: impl ToString) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>", escape(&text.to_string()))
}

fn figure(title: &str, height: f64, drawing: &str, legend: &str) -> String {
    let title = escape(title);
    format!(
        "<figure><figcaption>{title}</figcaption><svg viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" aria-label=\"{title}\">{drawing}</svg>{legend}</figure>\n"
    )
}

/// Curves over labelled positions. With `as_steps` each point is the height of a bin.
pub fn curves(title: &str, labels: &[String], series: &[Series], as_steps: bool) -> String {
    let (left, right, bottom) = (46.0, WIDTH - 14.0, 200.0);
    let ends = series
        .iter()
        .flat_map(|series| series.points.iter().flatten())
        .flat_map(|point| [point.low, point.value, point.high]);
    let axis = Axis::around(ends.chain(as_steps.then_some(0.0)), (bottom, 10.0));
    let slot = (right - left) / labels.len() as f64;
    let x = |index: usize| left + slot * (index as f64 + if as_steps { 0.0 } else { 0.5 });
    let mut parts: Vec<String> = Vec::new();
    for &tick in &axis.ticks {
        parts.extend([
            line((left, axis.at(tick)), (right, axis.at(tick)), "class=\"grid\""),
            label(left - 6.0, axis.at(tick) + 4.0, "end", tick_label(tick)),
        ]);
    }
    parts.extend(
        labels
            .iter()
            .enumerate()
            .step_by(labels.len().div_ceil(8))
            .map(|(index, text)| label(x(index), bottom + 17.0, "middle", text)),
    );
    let mut legend = String::new();
    for (number, series) in series.iter().enumerate() {
        let (color, mut path) = (COLORS[number % COLORS.len()], Vec::new());
        for (index, point) in
            series.points.iter().enumerate().filter_map(|(index, point)| Some((index, (*point)?)))
        {
            let (x, y) = (x(index), axis.at(point.value));
            path.push(format!("{x:.1},{y:.1}"));
            if as_steps {
                path.push(format!("{:.1},{y:.1}", x + slot));
            } else {
                parts.push(line(
                    (x, axis.at(point.low)),
                    (x, axis.at(point.high)),
                    &format!("stroke=\"{color}\""),
                ));
                parts.push(format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3\" fill=\"{color}\"/>"));
            }
        }
        let (path, dashes) = (path.join(" "), ["none", "7 3", "2 3"][number % 3]);
        parts.extend(as_steps.then(|| format!("<polygon points=\"{left},{bottom} {path} {right},{bottom}\" fill=\"{color}\" opacity=\"0.15\"/>")));
        let stroke = format!("stroke=\"{color}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\"");
        parts.push(format!("<polyline points=\"{path}\" fill=\"none\" {stroke}/>"));
        if !series.name.is_empty() {
            legend += &format!(
                "<span><svg viewBox=\"0 0 24 8\">{}</svg> {}</span> ",
                line((0.0, 4.0), (24.0, 4.0), &stroke),
                escape(&series.name)
            );
        }
    }
    figure(title, bottom + 24.0, &parts.concat(), &format!("<p class=\"legend\">{legend}</p>"))
}

/// One interval to a row, against a line at zero.
pub fn intervals(title: &str, rows: &[(&str, Estimate)]) -> String {
    let bottom = 22.0 * rows.len() as f64 + 8.0;
    let axis = Axis::around(
        rows.iter().flat_map(|(_, change)| [change.low, change.value, change.high]).chain([0.0]),
        (185.0, WIDTH - 18.0),
    );
    let mut parts: Vec<String> = Vec::new();
    for &tick in &axis.ticks {
        let style = if tick == 0.0 { "class=\"zero\"" } else { "class=\"grid\"" };
        parts.extend([
            line((axis.at(tick), 2.0), (axis.at(tick), bottom), style),
            label(axis.at(tick), bottom + 15.0, "middle", tick_label(tick)),
        ]);
    }
    for (index, (name, change)) in rows.iter().enumerate() {
        let (y, is_clear) = (22.0 * index as f64 + 15.0, change.excludes_zero());
        let (color, fill) = if is_clear { (COLORS[1], COLORS[1]) } else { ("#777", "#fff") };
        parts.push(label(176.0, y + 4.0, "end", name));
        parts.push(line(
            (axis.at(change.low), y),
            (axis.at(change.high), y),
            &format!("stroke=\"{color}\" stroke-width=\"2\""),
        ));
        parts.push(format!(
            "<circle cx=\"{:.1}\" cy=\"{y}\" r=\"3\" stroke=\"{color}\" fill=\"{fill}\"/>",
            axis.at(change.value)
        ));
    }
    figure(title, bottom + 22.0, &parts.concat(), "")
}
