//! Every bundled deck and mod, as its players read it.
