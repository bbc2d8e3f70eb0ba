//! A command as a person on this system would type it.

/// `words` as one line for this system's shell, unless one of them holds a NUL, which no command can.
pub fn command_line<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<String> {
    if cfg!(windows) {
        let words: Option<Vec<_>> = words.into_iter().map(quoted_for_windows).collect();
        Some(words?.join(" "))
    } else {
        shlex::try_join(words).ok()
    }
}

/// Only double quotes work in both `cmd` and PowerShell. A backslash is special only before one of them.
fn quoted_for_windows(word: &str) -> Option<String> {
    if word.contains('\0') {
        return None;
    }
    if !word.is_empty() && word.chars().all(|sign| sign.is_alphanumeric() || r"\/:._-+=".contains(sign)) {
        return Some(word.to_owned());
    }
    let quote = |part: &str| format!("\"{part}{}\"", &part[part.trim_end_matches('\\').len()..]);
    Some(word.split('"').map(quote).collect())
}

#[cfg(test)]
mod tests {
    use super::quoted_for_windows;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        for (word, typed) in [
            (r"bots\old.exe", r"bots\old.exe"),
            (r"C:\My class\ann", r#""C:\My class\ann""#),
            (r"My class\", r#""My class\\""#),
            (r#"print("a")"#, r#""print(""a"")""#),
            ("", r#""""#),
        ] {
            assert_eq!(quoted_for_windows(word).unwrap(), typed);
        }
    }
}
