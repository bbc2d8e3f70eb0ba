//! The odds as a grid of percentages. Colour only repeats what the text says.

use std::fmt::{self, Display, Formatter};

use anstyle::{Ansi256Color, Style};
use fogbound_battleship::{Chart, Odds, Outcome, Square};
use fogbound_engine::{Notation, text};

/// From deep water to the likeliest square. It grows lighter all the way, so it reads without hue.
const HEAT: [Style; 10] = [
    paint(153, 17),
    paint(153, 18),
    paint(195, 19),
    paint(231, 25),
    paint(231, 31),
    paint(16, 37),
    paint(16, 78),
    paint(16, 149),
    paint(16, 185),
    paint(16, 227),
];
const MISS: Style = paint(250, 236);
const HIT: Style = paint(231, 160).bold();
const SUNK: Style = paint(231, 88).bold();
const LABEL: Style = Style::new().dimmed();
const STRONG: Style = Style::new().bold();

/// A wider ocean gets narrower squares, to stay near 80 columns.
const MAX_ROOMY_COLS: u8 = 15;

const fn paint(ink: u8, ground: u8) -> Style {
    use anstyle::Color::Ansi256;
    Style::new().fg_color(Some(Ansi256(Ansi256Color(ink)))).bg_color(Some(Ansi256(Ansi256Color(ground))))
}

pub(super) struct HeatMap<'a> {
    pub(super) chart: &'a Chart,
    pub(super) odds: &'a Odds,
    pub(super) notation: Notation,
    pub(super) is_coloured: bool,
}

impl Display for HeatMap<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.styled(STRONG, "Chance of a ship on each square, in percent"))?;
        self.grid(f)?;
        self.key(f)?;
        self.summary(f)
    }
}

impl HeatMap<'_> {
    fn grid(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ocean = self.chart.ocean();
        let margin = if ocean.cols() <= MAX_ROOMY_COLS { " " } else { "" };
        let heading: String =
            (0..ocean.cols()).map(|col| format!("{:>3} {margin}", self.notation.col(col))).collect();
        writeln!(f, "    {}", self.styled(LABEL, heading.trim_end()))?;
        for row in 0..ocean.rows() {
            let squares = (0..ocean.cols()).map(|col| {
                let (style, mark) = self.square(Square::new(row, col));
                self.styled(style, format_args!("{mark}{margin}"))
            });
            let squares: String = squares.collect();
            writeln!(
                f,
                "{} {}",
                self.styled(LABEL, format_args!("{:>3}", self.notation.row(row))),
                squares.trim_end()
            )?;
        }
        Ok(())
    }

    /// Its style, and its text in four columns.
    fn square(&self, square: Square) -> (Style, String) {
        let (style, mark) = match self.chart.outcome_at(square) {
            Some(Outcome::Miss) => (MISS, "o".to_owned()),
            Some(Outcome::Hit) => (HIT, "X".to_owned()),
            Some(Outcome::Sunk) => (SUNK, "#".to_owned()),
            None => (self.heat(square), self.percent(square)),
        };
        if self.odds.best() == Some(square) {
            (style.bold(), format!("[{mark:>2}]"))
        } else {
            (style, format!(" {mark:>2} "))
        }
    }

    fn heat(&self, square: Square) -> Style {
        let most = self.odds.best().map_or(1, |best| self.odds.count(best)).max(1);
        // Rounding up keeps the deepest colour for the squares that no layout covers.
        let shade = (u128::from(self.odds.count(square)) * (HEAT.len() as u128 - 1)).div_ceil(most.into());
        HEAT[(shade as usize).min(HEAT.len() - 1)]
    }

    /// In two columns. Rounding never turns a doubt into a certainty.
    fn percent(&self, square: Square) -> String {
        match 100.0 * self.odds.chance(square) {
            0.0 => ".".to_owned(),
            100.0 => "!!".to_owned(),
            ..1.0 => "<1".to_owned(),
            percent => format!("{:.0}", percent.min(99.0)),
        }
    }

    fn key(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (coldest, hottest) = (HEAT[0], HEAT[HEAT.len() - 1]);
        let entries = [
            (hottest.bold(), "[ ]", "best"),
            (MISS, "o", "miss"),
            (HIT, "X", "hit"),
            (SUNK, "#", "sinking hit"),
            (coldest, ".", "no layout"),
            (hottest, "!!", "every layout"),
        ];
        let entries = entries.map(|(style, mark, meaning)| format!("{} {meaning}", self.styled(style, mark)));
        writeln!(f, "\n    {}\n", entries.join("   "))
    }

    fn summary(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let layouts = text::grouped(self.odds.layouts());
        let basis = if self.odds.is_exact() { "counted exactly" } else { "sampled, so this is an estimate" };
        writeln!(f, "Layouts: {layouts}, {basis}")?;
        let Some(best) = self.odds.best() else { return writeln!(f, "Every ship has sunk.") };
        let afloat: Vec<_> =
            self.chart.afloat().map(|ship| format!("{} {}", ship.name(), ship.size())).collect();
        let unnamed = match afloat.len().saturating_sub(self.chart.stats().afloat()) {
            0 => String::new(),
            sunk => format!(", less {}", text::count(sunk, "ship that has sunk", "ships that have sunk")),
        };
        writeln!(f, "Afloat:  {}{unnamed}", afloat.join(", "))?;
        let (count, chance) = (text::grouped(self.odds.count(best)), self.odds.percentage(best));
        writeln!(
            f,
            "Best:    {}, with a ship in {count} of the layouts ({chance})",
            self.styled(STRONG, self.notation.square(best))
        )
    }

    fn styled(&self, style: Style, text: impl Display) -> String {
        if self.is_coloured { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}
