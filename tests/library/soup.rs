//! The fuzzers' properties, on a fixed sample of random words.

use proptest::prelude::*;

use crate::{properties, seeded};

/// A word of a libFuzzer dictionary, which has the escapes of a byte string.
fn unescape(mut word: &str) -> String {
    let mut bytes = Vec::new();
    while let Some((before, escape)) = word.split_once('\\') {
        let (byte, length) = match escape.strip_prefix('x') {
            Some(digits) => (u8::from_str_radix(&digits[..2], 16).unwrap(), 3),
            None => (escape.as_bytes()[0], 1),
        };
        bytes.extend(before.bytes().chain([byte]));
        word = &escape[length..];
    }
    String::from_utf8(bytes).unwrap() + word
}

fn soup(dictionary: &str) -> impl Strategy<Value = String> + use<> {
    let words = dictionary
        .lines()
        .filter_map(|line| line.strip_prefix('"')?.strip_suffix('"'));
    let words: Vec<_> = words.map(unescape).collect();
    let gap = prop::sample::select(&[" ", " ", "\n", "", ","]);
    prop::collection::vec((prop::sample::select(words), gap), 0..40)
        .prop_map(|words| words.into_iter().map(|(word, gap)| word + gap).collect())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn each_command_gets_one_reply_and_a_failed_one_changes_nothing(
        script in soup(include_str!("words.dict")),
    ) {
        properties::commands(script.as_bytes());
    }

    #[test]
    fn a_board_that_was_read_reads_back_the_same(file in soup(include_str!("words.dict"))) {
        properties::boards(file.as_bytes());
    }

    #[test]
    fn a_path_that_was_read_means_the_same_in_each_style(text in soup(include_str!("words.dict"))) {
        properties::paths(text.as_bytes());
    }

    #[test]
    fn a_batch_reads_what_another_wrote(file in soup(include_str!("words.dict"))) {
        properties::records(file.as_bytes());
    }
}
