mod accounts;
mod rig;
mod scans;
mod teams;
mod usage;
