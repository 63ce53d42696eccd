mod outbox;
mod rig;
mod usage;
