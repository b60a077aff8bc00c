//! What has happened in the present game, for one viewer.

use crate::engine::Player;
use crate::session::formats::visible_arrangement;
use crate::session::timeline::{Change, Moment, Position, Timeline};
use crate::text::{Result, one_line};
use crate::view::LogEntry;

/// The `last` moves of the game.
pub fn log_entries(timeline: &Timeline, viewer: Option<Player>, last: usize) -> Result<Vec<LogEntry>> {
    // A line starts with its set-up, which is no move.
    let moments = &timeline.moments_to(timeline.present())[1..];
    // Cards that were arranged before this are those of another deck.
    let amended = moments.iter().rposition(|moment| matches!(moment.change, Change::Amend)).unwrap_or(0);
    let wanted = moments.iter().enumerate().skip(moments.len().saturating_sub(last));
    wanted
        .map(|(index, moment)| log_entry(moment, (index >= amended).then_some(timeline.position()), viewer))
        .collect()
}

fn log_entry(moment: &Moment, position: Option<&Position>, viewer: Option<Player>) -> Result<LogEntry> {
    let command = match (&moment.change, position) {
        _ if moment.mover().is_some() || moment.is_deal() => None,
        (Change::Arrange(arrangement), Some(position)) => {
            Some(visible_arrangement(arrangement, position, viewer)?)
        }
        (Change::Amend, _) => Some(one_line(&moment.command)),
        (Change::SetPosition, _) => Some("position …".to_owned()),
        _ if viewer.is_some() => {
            Some(format!("{} …", one_line(moment.command.split(' ').next().unwrap_or_default())))
        }
        _ => Some(one_line(&moment.command)),
    };
    Ok(LogEntry {
        number: moment.number,
        command,
        records: moment.records(viewer),
        story: moment.story(viewer),
    })
}
