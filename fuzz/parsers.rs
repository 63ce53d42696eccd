//! The first byte of an input picks its parser.

#![no_main]

use farol_crawler::fuzzing;

libfuzzer_sys::fuzz_target!(|input: &[u8]| match input {
    [b'<', ..] => fuzzing::page(input),
    [b';', ..] => fuzzing::script(input),
    [_, rest @ ..] => fuzzing::text(rest),
    [] => {}
});
