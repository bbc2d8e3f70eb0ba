//! Typing a case's lines to a running program, and keeping what it prints.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use fogbound_engine::text;
use fogbound_subprocess::{Deadline, Subprocess};

use super::Tool;

/// The longest built-in case prints about a tenth of this.
const MAX_OUTPUT: usize = 1 << 20;
/// What is kept of a flood, which only has to show where it began.
const KEPT_OF_FLOOD: usize = 1 << 17;

/// How a run went wrong, whatever it printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trouble {
    NoStart(String),
    /// With its exit status, and the end of its standard error.
    Crash(String, String),
    Hang(Duration),
    Flood,
}

impl Trouble {
    pub(crate) fn is_endless(&self) -> bool {
        matches!(self, Self::Hang(_) | Self::Flood)
    }

    pub(crate) fn stderr(&self) -> Vec<String> {
        let Self::Crash(_, words) = self else { return Vec::new() };
        let own = words.lines().filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS"));
        own.map(|line| text::excerpt(&line.replace('\t', "    "), 200)).collect()
    }
}

#[derive(Default)]
pub(crate) struct Run {
    pub(crate) output: Vec<u8>,
    pub(crate) prompts: usize,
    pub(crate) trouble: Option<Trouble>,
}

impl Run {
    pub(super) fn not_started(tool: &Tool, error: &io::Error) -> Self {
        let cause = format!("{} could not be started: {error}", text::quote(&tool.name.to_string_lossy()));
        Self { trouble: Some(Trouble::NoStart(cause)), ..Self::default() }
    }

    /// The output with LF for CRLF.
    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.output).replace("\r\n", "\n")
    }
}

/// Takes the colours and the spacing out of output that may arrive in pieces.
#[derive(Default)]
pub(crate) struct Squeezer {
    is_in_escape: bool,
}

impl Squeezer {
    fn keeps(&mut self, byte: u8) -> bool {
        let was_in_escape = self.is_in_escape;
        self.is_in_escape = byte == 0x1b || was_in_escape && matches!(byte, b'[' | b';' | b'0'..=b'9');
        !was_in_escape && !self.is_in_escape && !byte.is_ascii_whitespace()
    }

    pub(crate) fn squeeze(&mut self, bytes: &[u8]) -> Vec<u8> {
        bytes.iter().copied().filter(|&byte| self.keeps(byte)).collect()
    }
}

/// What a program prints when it waits for a line, without colours, spacing or numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Prompt(Vec<u8>);

impl Prompt {
    pub(crate) fn new(text: &str) -> Option<Self> {
        let mut search = PromptSearch::default();
        search.feed(&Self(Vec::new()), text.as_bytes(), |_| {});
        (!search.kept.is_empty()).then_some(Self(search.kept))
    }

    /// Where it stands in `text`.
    pub(crate) fn find_all(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        PromptSearch::default().feed(self, text.as_bytes(), |place| found.push(place));
        found
    }
}

#[derive(Default)]
struct PromptSearch {
    squeezer: Squeezer,
    kept: Vec<u8>,
    offsets: Vec<usize>,
    read: usize,
}

impl PromptSearch {
    fn feed(&mut self, Prompt(prompt): &Prompt, bytes: &[u8], mut found: impl FnMut(Range<usize>)) {
        for &byte in bytes {
            self.read += 1;
            if self.squeezer.keeps(byte) && !byte.is_ascii_digit() {
                self.kept.push(byte);
                self.offsets.push(self.read - 1);
                if prompt.last() == Some(&byte) && self.kept.ends_with(prompt) {
                    found(self.offsets[self.kept.len() - prompt.len()]..self.read);
                    self.kept.clear();
                    self.offsets.clear();
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub(crate) lines: &'a [String],
    pub(crate) prompt: Option<&'a Prompt>,
    /// Whether to send an empty line before anything else.
    pub(crate) presses_enter: bool,
    /// Whether to send all lines at once, and not one for each prompt.
    pub(crate) is_piped: bool,
    /// The run ends at a prompt beyond this many: the program thinks that the game goes on.
    pub(crate) max_prompts: usize,
    /// How much a right program prints, which is no flood however long it is.
    pub(crate) expected_bytes: usize,
}

impl<'a> Input<'a> {
    pub(crate) fn all_at_once(lines: &'a [String]) -> Self {
        Self {
            lines,
            prompt: None,
            presses_enter: false,
            is_piped: true,
            max_prompts: usize::MAX,
            expected_bytes: 0,
        }
    }
}

/// The program is killed on return, before the caller removes its `folder`.
pub(super) fn converse(mut program: Subprocess, input: Input, timeout: Duration, folder: &Path) -> Run {
    let (deadline, mut run) = (&mut Deadline::after(timeout), Run::default());
    let (mut search, mut sent) = (PromptSearch::default(), 0);
    if input.presses_enter {
        program.send("\n");
    }
    loop {
        let due = if input.is_piped { input.lines.len() } else { run.prompts.min(input.lines.len()) };
        input.lines[sent..due].iter().for_each(|line| program.send(format!("{line}\n")));
        sent = due;
        if sent == input.lines.len() {
            program.close_input();
        }
        let Ok(chunk) = program.receive(deadline) else { break };
        if let Some(prompt) = input.prompt {
            search.feed(prompt, &chunk, |_| run.prompts += 1);
        }
        run.output.extend(chunk);
        if run.prompts > input.max_prompts {
            return run;
        }
        if run.output.len() > MAX_OUTPUT.max(4 * input.expected_bytes) {
            run.output.truncate(KEPT_OF_FLOOD + input.expected_bytes);
            run.output.shrink_to_fit();
            return Run { trouble: Some(Trouble::Flood), ..run };
        }
    }
    run.trouble = match program.wait(deadline) {
        None => Some(Trouble::Hang(timeout)),
        Some(status) if status.success() => None,
        Some(status) => {
            // The copy's name is new each time, and means nothing to the student.
            let words = program.last_words().replace(&format!("{}/", folder.display()), "");
            Some(Trouble::Crash(status.to_string(), words))
        }
    };
    run
}
