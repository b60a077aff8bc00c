//! The best answer depends on the words of the question, and on nothing else that can be seen.
secret_memory("safe", "");

fn on_play(game, play) {
    if play.card.rank != 7 { return; }
    game.memory.safe = game.pick(["left", "right"]);
    let sign = if game.memory.safe == "left" { "owl" } else { "fox" };
    game.ask(play.player, `The sign shows the ${sign}. Which way?`, ["left", "right"], "walk");
}

fn walk(game, answer) {
    let is_right = answer.choice == game.memory.safe;
    if !is_right { game.draw(answer.player, 1); }
    game.tally(if is_right { "good" } else { "poor" });
}
