//! The messages of the JSON and TOML readers, for people who do not write Rust.

use crate::text::excerpt;

const PHRASES: [(&str, &str); 14] = [
    ("Failed to deserialize the JSON body into the target type: ", ""),
    ("invalid type: ", "found "),
    ("invalid value: ", "found "),
    ("found string ", "found the text "),
    ("found integer ", "found the number "),
    ("found floating point ", "found the number "),
    ("found boolean ", "found "),
    ("found sequence", "found a list"),
    ("found map", "found a table"),
    ("expected a string", "expected text in quotes"),
    ("expected a boolean", "expected true or false"),
    ("expected a sequence", "expected a list"),
    ("unknown variant", "unknown choice"),
    ("trailing characters", "there is more after its end"),
];

/// A reader's `message` without the names of types, cut to a length that can be shown.
pub fn in_plain_words(message: &str) -> String {
    if message.contains("EOF while parsing") {
        return "the JSON stops too early, so it may be cut off".to_owned();
    }
    let mut plain = PHRASES.iter().fold(excerpt(message, 260), |plain, (from, to)| plain.replace(from, to));
    for (types, words) in [
        (&["u8"][..], "a whole number from 0 to 255"),
        (&["u16"], "a whole number from 0 to 65,535"),
        (&["u32"], "a whole number from 0 to 4,294,967,295"),
        (&["u64", "usize"], "a whole number that is not negative"),
        (&["i32", "i64"], "a whole number"),
        (&["f32", "f64"], "a number"),
    ] {
        plain = types.iter().fold(plain, |plain, name| {
            plain.replace(&format!("expected {name}"), &format!("expected {words}"))
        });
    }
    match plain.split_once("expected struct ") {
        Some((before, after)) => {
            format!("{before}expected a table{}", after.trim_start_matches(char::is_alphanumeric))
        }
        None => plain,
    }
}

#[cfg(test)]
mod tests {
    use crate::{Record, toml_file};

    #[test]
    fn no_message_names_a_type_or_a_part_of_the_parser() {
        let of_json = |json| Record::from_json(json).unwrap_err().to_string();
        assert!(of_json(r#"{"version":1,"#).ends_with("stops too early, so it may be cut off"));
        assert!(
            of_json(r#"{"version":"1"}"#).contains(r#"found the text "1", expected a whole number that"#)
        );
        let of_toml =
            |toml| toml_file::read::<std::collections::BTreeMap<String, u32>>(toml).unwrap_err().to_string();
        assert_eq!(
            of_toml("turns = 1.5"),
            "line 1: found the number `1.5`, expected a whole number from 0 to 4,294,967,295"
        );
    }
}
