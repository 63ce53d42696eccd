/// A part of the server's work. Any number of processes can share each one.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Role {
    /// The checker, the dashboard, the API and MCP
    Web,
    /// The beacon and its endpoint
    Ingest,
    /// Scans
    Worker,
    /// Scheduled scans, reports, alerts and deleting expired data
    Scheduler,
}
