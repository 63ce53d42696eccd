mod copy;
mod outbox;
mod rig;
mod usage;
