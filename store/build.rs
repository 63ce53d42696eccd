fn main() {
    // `sqlx::migrate!` can't tell Cargo that a new file in the folder matters.
    println!("cargo::rerun-if-changed=migrations/records");
}
