//! The statistics as lines of text, for the app's screen and for `fogbound stats`.

use fogbound_app::{Calendar, PresetStatistics, Trend};
use fogbound_engine::{Status, text};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const CHART_WIDTH: usize = 40;
const SLIP_BAR_WIDTH: u64 = 20;

fn chart_line(Trend { title, overall, points, .. }: &Trend) -> String {
    let mut line = format!("{title:12}{overall:>5}");
    let mut known = points.iter().flatten().map(|(_, words)| words);
    if let (Some(first), Some(last)) = (known.next(), known.next_back()) {
        let bar = |point: &Option<(f64, String)>| match point {
            Some((height, _)) => BARS[(height * (BARS.len() - 1) as f64).round() as usize],
            None => ' ',
        };
        let width = (CHART_WIDTH / points.len()).min(4);
        let bars: String = points.iter().flat_map(|point| [bar(point)].repeat(width)).collect();
        line += &format!("   {first:>5} {bars} {last}");
    }
    line
}

/// The charts and the commonest mistakes of one preset.
pub fn preset_lines(preset: &PresetStatistics) -> Vec<String> {
    let most = preset.mistakes.first().map_or(1, |&(_, count)| count);
    let slip = |&(words, count): &(&str, u64)| {
        format!("{words:32}{count:>6} {}", "█".repeat((SLIP_BAR_WIDTH * count).div_ceil(most) as usize))
    };
    preset.charts.iter().map(chart_line).chain(preset.mistakes.iter().map(slip)).collect()
}

/// A key, the days of the week, and a line for each week, which ends with its Monday's month.
pub fn calendar_lines(Calendar { games, days }: &Calendar) -> Vec<String> {
    let mark = |result: &Option<Status>| match result {
        Some(Status::Won) => '✓',
        Some(Status::Lost) => '×',
        Some(Status::Playing) => '○',
        None => '·',
    };
    let width = games.len() + 6;
    let names = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"].map(|name| format!("{name:width$}"));
    let mut lines = vec![format!("Daily levels of {}: ✓ won, × lost", text::list(games)), names.concat()];
    for week in days.chunks(7) {
        let cells = week
            .iter()
            .map(|day| format!("{:>2} {}   ", day.day, day.results.iter().map(mark).collect::<String>()));
        lines.push(format!("{:1$}", cells.collect::<String>(), 7 * width) + &week[0].date[..7]);
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}
