//! CSV files that a spreadsheet opens safely.

/// Without it, Excel reads the file in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// An empty table.
pub fn writer() -> csv::Writer<Vec<u8>> {
    csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from(BYTE_ORDER_MARK))
}

/// A spreadsheet would run a cell that starts like a formula.
pub fn as_text(cell: &str) -> String {
    let cell = fogbound_engine::text::printable(cell);
    if cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{cell}")
    } else {
        cell
    }
}
