//! The lines of the table.

use crate::measure::Sample;

pub fn row(work: &str, ours: &str, baseline: &str, ratio: &str) {
    println!("| {work} | {ours} | {baseline} | {ratio} |");
}

pub fn time(sample: &Sample) -> String {
    if sample.seconds < 1.0 {
        format!("{:.1} ms", sample.seconds * 1e3)
    } else {
        format!("{:.2} s", sample.seconds)
    }
}

pub fn memory(sample: &Sample) -> String {
    format!("{:.0} MB", sample.bytes / 1e6)
}

/// A ratio to two significant digits, or to two decimals if that is more.
pub fn ratio(ratio: f64) -> String {
    let decimals = (1.0 - ratio.log10().floor()).clamp(2.0, 6.0) as usize;
    format!("{ratio:.decimals$}x")
}

/// Our time over the baseline's: less is better.
pub fn cost(work: &str, ours: &Sample, (name, baseline): (&str, &Sample)) {
    let ratio = ratio(ours.seconds / baseline.seconds);
    row(work, &time(ours), &format!("{name}: {}", time(baseline)), &format!("{ratio} its time"));
}

/// How time and memory grow from a small game to a large one. Each comes with its number of positions.
pub fn growth(game: &str, (small, few): (&Sample, f64), (large, many): (&Sample, f64)) {
    let cell =
        |sample, positions: f64| format!("{:.2} M: {}, {}", positions / 1e6, time(sample), memory(sample));
    let ratios = format!(
        "{:.1}x the positions, {:.1}x the time, {:.1}x the memory",
        many / few,
        large.seconds / small.seconds,
        large.bytes / small.bytes,
    );
    row(&format!("growth, {game}"), &cell(large, many), &cell(small, few), &ratios);
}
