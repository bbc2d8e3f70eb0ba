//! `report.html`: the class on one page, with no script and nothing to fetch.

use std::collections::BTreeMap;

use fogbound_engine::text::{self, printable};
use maud::{Markup, html};

use super::picture::{self, Picture};
use super::{Finding, MAX_POINTS, Summary, to_tenth};
use crate::similar::{Comparison, Excerpt, Pair};
use crate::{Row, Suite};

const BARS: usize = 10;
/// The rest are only in `similar.csv`.
const MAX_PAIRS: usize = 50;
const MAX_EXCERPT_LINES: usize = 40;

pub(crate) fn class_page(suite: &Suite, rows: &[Row], remarks: &[String], comparison: &Comparison) -> String {
    let body = html! {
        nav {
            a href="#marks" { "Marks" } a href="#look" { "To look at" } a href="#findings" { "Findings" }
            a href="#pairs" { "Shared code" } a href="#students" { "Students" }
        }
        section #marks { h2 { "Marks" } (spread(rows)) @for remark in remarks { p { (remark) } } }
        section #look { h2 { "To look at" } (concerns(rows)) }
        section #findings { h2 { "Findings" } (findings(rows)) }
        section #pairs { h2 { "Shared code" } (pairs(comparison)) }
        section #students { h2 { "Students" } @for (index, row) in rows.iter().enumerate() { (student(index, row)) } }
    };
    super::page(&format!("{}: the class", suite.exercise.title()), &body, None)
}

fn spread(rows: &[Row]) -> Markup {
    let mut marks: Vec<_> = rows.iter().filter_map(|row| row.report().points).collect();
    marks.sort_by(f64::total_cmp);
    let mut counts = [0; BARS];
    marks.iter().for_each(|mark| counts[((mark / MAX_POINTS * BARS as f64) as usize).min(BARS - 1)] += 1);
    let tallest = counts.into_iter().fold(1, usize::max);
    html! {
        dl {
            div { dt { "Students" } dd { (rows.len()) } }
            div { dt { "No mark yet" } dd { (rows.len() - marks.len()) } }
            @if !marks.is_empty() {
                div { dt { "Median" } dd { (to_tenth(marks[marks.len() / 2].midpoint(marks[(marks.len() - 1) / 2]))) } }
                div { dt { "Mean" } dd { (to_tenth(marks.iter().sum::<f64>() / marks.len() as f64)) } }
            }
        }
        ol.spread aria-label="Students by their mark" {
            @for (bar, count) in counts.into_iter().enumerate() {
                li { b { (count) } i style={"height:" (8.0 * count as f64 / tallest as f64) "rem"} {} span { (10 * bar) "+" } }
            }
        }
    }
}

/// Links to the students at these places.
fn names(rows: &[Row], places: &[usize]) -> Markup {
    html! { p.names { @for &place in places { a href={"#student-" (place)} { (printable(rows[place].student())) } " " } } }
}

fn concerns(rows: &[Row]) -> Markup {
    let mut by_concern = BTreeMap::<_, Vec<_>>::new();
    for (place, row) in rows.iter().enumerate() {
        row.report()
            .all_concerns()
            .into_iter()
            .for_each(|concern| by_concern.entry(concern).or_default().push(place));
    }
    html! {
        @if by_concern.is_empty() { p { "Nobody needs a person's look." } }
        @for (concern, places) in &by_concern { div.concern { (names(rows, places)) p { (concern) } } }
    }
}

fn findings(rows: &[Row]) -> Markup {
    let mut by_name = BTreeMap::<_, (&Finding, Vec<_>)>::new();
    for (place, row) in rows.iter().enumerate().filter(|(_, row)| row.report().error.is_none()) {
        for finding in &row.report().findings {
            by_name.entry((finding.kind, &finding.name)).or_insert((finding, Vec::new())).1.push(place);
        }
    }
    let mut all: Vec<_> = by_name.into_values().collect();
    all.sort_by_key(|(_, places)| std::cmp::Reverse(places.len()));
    html! {
        @if all.is_empty() { p { "There are none." } }
        @for (finding, places) in &all {
            details {
                summary { b { (places.len()) } span { (finding.kind) ": " (finding.name) } meter max=(rows.len()) value=(places.len()) {} }
                @if let Some(rule) = &finding.rule { p { (rule) } }
                (names(rows, places))
            }
        }
    }
}

fn pairs(comparison: &Comparison) -> Markup {
    let count = comparison.pairs.len();
    html! {
        p {
            @if count == 0 { "No pair shares unusually much. " } @else { "This is evidence for a person, and changes no mark. " }
            "The skeleton, and code that most of the class has, do not count."
            @if count > MAX_PAIRS { " These are the first " (MAX_PAIRS) " of the " (count) " pairs in similar.csv." }
        }
        @for own in comparison.pairs.iter().take(MAX_PAIRS) { (pair(comparison, own)) }
    }
}

fn pair(comparison: &Comparison, pair: &Pair) -> Markup {
    let names = pair.authors.map(|author| printable(&comparison.authors[author].name));
    html! {
        details {
            summary { b { ((100.0 * pair.similarity).round()) "%" } span { (names[0]) " and " (names[1]) } }
            @for sides in comparison.side_by_side(pair) {
                div.sides { @for (name, side) in names.iter().zip(&sides) { (excerpt(name, side)) } }
            }
        }
    }
}

fn excerpt(author: &str, Excerpt { path, lines }: &Excerpt) -> Markup {
    html! {
        figure {
            figcaption { (author) ": " (printable(path)) }
            pre tabindex="0" {
                @for (number, line) in lines.iter().take(MAX_EXCERPT_LINES) {
                    span { (format!("{number:3}  ")) } (text::excerpt(&line.replace('\t', "    "), 200)) "\n"
                }
                @if lines.len() > MAX_EXCERPT_LINES { span { "and " (lines.len() - MAX_EXCERPT_LINES) " more lines" } }
            }
        }
    }
}

/// A link to what is inside a closed part makes the browser open it.
fn student(place: usize, row: &Row) -> Markup {
    let report = row.report();
    html! {
        details {
            summary {
                b { @if let Some(points) = report.points { (points) } @else { "–" } }
                span { (printable(row.student())) " " small { (text::excerpt(&report.headline(), 100)) } small { (report.adjustment().unwrap_or_default()) } }
            }
            p.source id={"student-" (place)} { "From " (printable(row.source())) }
            @for concern in report.all_concerns() { p.concern { (concern) } }
            @for finding in &report.findings {
                h3 { (finding.title()) }
                @for (label, fact) in finding.facts() { p.fact { span { (label) } (fact) } }
                pre tabindex="0" { (finding.evidence) }
                (boards(&finding.boards))
                @if let Some(command) = &finding.command { p { "To run just this case:" } code { (command) } }
            }
            pre.wrapped { (Summary(report)) }
        }
    }
}

fn boards(pictures: &[Picture]) -> Markup {
    html! {
        div.boards { @for picture in pictures { figure { figcaption { (picture.caption) } (picture.to_svg()) } } }
        p.key {
            @for (sign, meaning) in picture::key(pictures).into_iter().filter_map(|entry| entry.split_once(' ')) {
                span {
                    @if let Some(colour) = picture::colour(sign) { i style={"background:" (colour)} {} } @else { b { (sign) } }
                    " " (meaning)
                }
            }
        }
    }
}
