mod accounts;
mod rig;
mod teams;
mod usage;
