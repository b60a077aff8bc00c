//! Who is ahead in a round, and who has been far behind, by the cards that each has left to shed.

use crate::engine::{Game, Player, Players};

/// A winner who once held this many cards more than the leader has come back.
const COMEBACK_CARDS: usize = 5;

#[derive(Default)]
pub struct Race {
    /// Each player who came to have fewer cards than all others, and after how many turns.
    leads: Vec<(u32, Player)>,
    /// When the hands were last looked at.
    fewest: usize,
    was_far_behind: Players,
    pub largest_hand: usize,
}

impl Race {
    pub fn restart(&mut self) {
        self.leads.clear();
        (self.fewest, self.was_far_behind, self.largest_hand) = (usize::MAX, Players::NONE, 0);
    }

    pub fn lead_changes(&self) -> usize {
        self.leads.len().saturating_sub(1)
    }

    pub fn leader_after(&self, turns: u32) -> Option<Player> {
        self.leads.iter().rfind(|(turn, _)| *turn <= turns).map(|(_, leader)| *leader)
    }

    pub fn was_far_behind(&self, player: Player) -> bool {
        self.was_far_behind.contains(player)
    }

    /// Whether a player has come down to fewer cards than anyone had. Other discards change nothing here.
    #[inline]
    pub fn is_overtaken_by(&self, game: &Game, player: Player) -> bool {
        game.count_to_shed(player) < self.fewest
    }

    #[inline(always)]
    pub fn note_hands(&mut self, game: &Game) {
        if game.out() == Players::NONE && !game.has_declared_zones() {
            let most = self.note_counts(game, game.players().map(|player| (player, game.hand(player).len())));
            self.largest_hand = self.largest_hand.max(most);
        } else {
            self.note_counts(game, game.active().map(|player| (player, game.count_to_shed(player))));
            self.largest_hand =
                game.active().map(|it| game.hand(it).len()).fold(self.largest_hand, usize::max);
        }
    }

    /// Returns the highest count.
    #[inline(always)]
    fn note_counts(&mut self, game: &Game, counts: impl Iterator<Item = (Player, usize)> + Clone) -> usize {
        // The player goes in the low bits, so that the least of these names one who has the fewest.
        let (mut least, mut second_least, mut most) = (usize::MAX, usize::MAX, 0);
        for (player, count) in counts.clone() {
            let ranked = count << u8::BITS | player.index();
            second_least = second_least.min(least.max(ranked));
            least = least.min(ranked);
            most = most.max(count);
        }
        self.fewest = least >> u8::BITS;
        if most >= self.fewest + COMEBACK_CARDS {
            let behind = counts.filter(|(_, count)| *count >= self.fewest + COMEBACK_CARDS);
            self.was_far_behind = behind.fold(self.was_far_behind, |all, (player, _)| all.with(player));
        }
        let sole_leader = (self.fewest < second_least >> u8::BITS).then_some(Player(least as u8));
        // Nobody can overtake the first to finish.
        let leader = game.places().first().copied().or(sole_leader);
        let before = self.leads.last().map(|(_, leader)| *leader);
        if let Some(leader) = leader
            && Some(leader) != before
        {
            self.leads.push((game.turns(), leader));
        }
        most
    }
}
