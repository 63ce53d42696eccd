//! Which IP addresses are on the public internet, after IANA's special-purpose registries.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::LazyLock;

use ipnet::IpNet;

static NOT_PUBLIC: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    [
        "0.0.0.0/8",        // this network
        "10.0.0.0/8",       // private
        "100.64.0.0/10",    // carrier-grade NAT
        "127.0.0.0/8",      // loopback
        "168.63.129.16/32", // Azure's host agent, in public space
        "169.254.0.0/16",   // link-local, and cloud metadata
        "172.16.0.0/12",    // private
        "192.0.0.0/24",     // protocol assignments
        "192.0.2.0/24",     // documentation
        "192.88.99.0/24",   // 6to4 relays
        "192.168.0.0/16",   // private
        "198.18.0.0/15",    // benchmarking
        "198.51.100.0/24",  // documentation
        "203.0.113.0/24",   // documentation
        "224.0.0.0/3",      // multicast, reserved and broadcast
        "::/3",             // below global unicast, with loopback
        "2001::/23",        // protocol assignments, with Teredo
        "2001:db8::/32",    // documentation
        "2002::/16",        // 6to4
        "3fff::/20",        // documentation
        "4000::/2",         // unassigned
        "8000::/1",         // unique local, link-local and multicast
    ]
    .map(|range| range.parse().expect("a valid range"))
    .into()
});

pub fn is_public(address: IpAddr) -> bool {
    let address = match address.to_canonical() {
        // NAT64 carries the IPv4 address that it leads to.
        IpAddr::V6(v6) if v6.segments()[..6] == [0x64, 0xff9b, 0, 0, 0, 0] => {
            Ipv4Addr::from_bits(v6.to_bits() as u32).into()
        }
        other => other,
    };
    !NOT_PUBLIC.iter().any(|range| range.contains(&address))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn sorts_addresses_at_the_edges_of_each_class() {
        let private = "0.0.0.0 10.255.255.255 100.64.0.0 100.100.100.200 127.9.9.9 169.254.169.254 172.31.255.255 \
            192.168.0.1 198.19.0.1 224.0.0.1 255.255.255.255 :: ::1 ::127.0.0.1 fe80::1 fd00:ec2::254 ff02::1 \
            2002:7f00:1:: 2001::1 64:ff9b:1::1";
        let public = "1.1.1.1 9.255.255.255 11.0.0.0 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255 \
            2001:4860::1 2606:4700::1";
        for (addresses, expected) in [(private, false), (public, true)] {
            for address in addresses.split_whitespace() {
                assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
            }
        }
    }

    proptest! {
        #![proptest_config(farol_testkit::seeded(2_000))]

        #[test]
        fn wrapping_in_ipv6_changes_nothing(v4: Ipv4Addr) {
            let expected = is_public(v4.into());
            prop_assert_eq!(is_public(v4.to_ipv6_mapped().into()), expected);
            prop_assert_eq!(is_public(format!("64:ff9b::{v4}").parse().unwrap()), expected);
        }
    }
}
