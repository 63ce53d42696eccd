//! Takes identifiers out of names: `cancel_order_8841` becomes `cancel_order_*`.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// A UUID, a number in groups (a phone number, a date, an IP address), or a run of letters and digits.
static PART: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        "[[:xdigit:]]{8}([-_][[:xdigit:]]{4}){3}[-_][[:xdigit:]]{12}|[0-9]+([-_.][0-9]+){2,}|[[:alnum:]]+",
    )
    .expect("the pattern is valid")
});

pub fn mask_identifiers(name: &str) -> Cow<'_, str> {
    PART.replace_all(name, |part: &Captures| mask_part(&part[0]))
}

fn mask_part(part: &str) -> String {
    let word = part.trim_end_matches(|character: char| character.is_ascii_digit());
    if !is_identifier(part) {
        part.into()
    } else if word.bytes().all(|byte| byte.is_ascii_alphabetic()) && !is_hex(word) {
        format!("{word}*")
    } else {
        "*".into()
    }
}

/// Words such as `v2`, `base64` and `uploadToS3Bucket` are not identifiers.
fn is_identifier(part: &str) -> bool {
    let digits = part.bytes().filter(u8::is_ascii_digit).count();
    let changes = |class: fn(&u8) -> bool| {
        part.as_bytes().windows(2).filter(|pair| class(&pair[0]) != class(&pair[1])).count()
    };
    let is_jumbled =
        changes(u8::is_ascii_digit) >= 3 || (digits > 0 && changes(u8::is_ascii_lowercase) * 2 > part.len());
    digits >= 3 || part.contains(['-', '_']) || (part.len() >= 8 && (is_jumbled || is_hex(part)))
}

fn is_hex(part: &str) -> bool {
    part.bytes().all(|byte| byte.is_ascii_hexdigit())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn identifiers_are_masked() {
        for (name, masked) in [
            ("cancel_order_8841", "cancel_order_*"),
            ("cancelOrder8841", "cancelOrder*"),
            ("order.8841.items.add", "order.*.items.add"),
            ("view_3f2a9c1e-abcd-4ef0-beef-0123456789ab", "view_*"),
            ("edit_x7kqp2mz", "edit_*"),
            ("open_deadbeefcafe", "open_*"),
            ("call_06-12-34-56-78", "call_*"),
            ("ping_10.0.0.1", "ping_*"),
            ("/orders/10442/items", "/orders/*/items"),
        ] {
            assert_eq!(mask_identifiers(name), masked);
        }
    }

    #[test]
    fn ordinary_names_are_kept() {
        for name in [
            "search_teas",
            "get_v2",
            "base64-decode",
            "uploadToS3Bucket",
            "getUserById",
            "step_12",
            "i18n",
            "/teas/*",
        ] {
            assert_eq!(mask_identifiers(name), name);
        }
    }

    proptest! {
        #![proptest_config(farol_testkit::seeded(256))]

        #[test]
        fn no_long_number_survives(before in "[A-Za-z0-9_.-]{0,12}", number in "[0-9]{3,12}", after in "[A-Za-z0-9_.-]{0,12}") {
            let name = format!("{before}{number}{after}");
            prop_assert!(!mask_identifiers(&name).contains(&number));
        }
    }
}
