//! A Wild Draw Four is always legal, and is never challenged.
conflicts("no-bluff");
set_option("wild-draw-four", "bluffing", "free");
