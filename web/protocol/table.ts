// Generated from the Rust types by `UPDATE_PROTOCOL=1 cargo test --lib typescript`.

/** With neither side, it is drawn as the deck's `back`. */
export type Card = { face?: Face,
/** In a deck with two sides, the side that others see. */
back?: Face,
/** It is part of a legal play that is not a `mistake`. */
lit?: boolean,
/** It lies on the next card of its zone. */
covers?: boolean,
/** The colour that has been named for it. */
color?: string, };

/** The code of a closing frame, from which the page knows whether to reconnect. */
export enum CloseCode { "Stopped" = 1001, "Unreadable" = 1008, "WrongKey" = 4001, "Full" = 4002 }

export type Color = { name: string,
/** For people. */
label: string,
/** `#rrggbb`. */
shade: string,
/** Of its shape. */
picture: string, };

export type CountedHand = { seat: SeatId, cards: Array<Face>, };

export type DeckChoice = { name: string,
/** It is the table's, apart from the rules that have been switched. */
on: boolean, };

/** Comes before the first view, and again before a view under other rules. */
export type Deck = { protocol: number, id: string, name: string,
/** A code such as `de`. */
language: string,
/** The translations of the page's own words. */
texts: { [key in string]: string },
/** "colour" or "suit", in that language. */
colorWord: string, colors: Array<Color>, faces: Array<FaceInfo>,
/** The picture of a card that is face down. */
back: string,
/** Whether a play can have more than one card. */
several: boolean,
/** Whether the order of a play's cards matters. */
ordered: boolean,
/** Otherwise every play names a zone. */
playsOnDiscards: boolean,
/** With `loser`, points count against. */
stakes: Stakes, sheet: Sheet, };

export type Direction = "left" | "right";

/** One move, or an announcement. */
export type Entry = {
/** It only grows. Animate the entries that are newer than the last one shown. */
id: number,
/** Who moved. */
seat: SeatId | null, lines: Array<Array<Span>>, motions: Array<Motion>, };

export type FaceInfo = {
/** As the log has it: `red-skip`. */
name: string,
/** For people and screen readers: `red Skip`. */
label: string, color: string | null,
/** A key of letters, digits and hyphens, for which the transport gives an SVG. */
picture: string, short: string,
/** Paragraphs. A plain card has none. */
rule: Array<string>, };

/** An index into the deck's `faces`. */
export type Face = number;

export type Flag = { by: string, note: string, file: string, };

export type FromEvening = { "type": "variants", decks: Array<DeckChoice>, rules: Array<RuleSwitch>, } | { "type": "figures", variants: Array<VariantFigures>, };

export type FromRoom = { "type": "deck" } & Deck | { "type": "view" } & View | { "type": "verdict" } & Verdict | { "type": "refused" } & Refused;

export type FromServer = { "type": "welcome", token: string, host: boolean,
/** The folder of the pictures. */
cards: string,
/** For the host only. */
invitation?: Invitation, } | { "type": "trouble", text: string | null, } | { "type": "pong" };

export type Host = {
/** The numbers of seats that this deck allows, from the least. */
seatCounts: Array<number>, canUndo: boolean, canPeek: boolean, notice: Notice | null,
/** Of this match. */
flags: Array<Flag>, };

export type Invitation = { link: string,
/** The address of the link's QR code, if other devices can reach it. */
qr: string | null, };

/** An option, or an action's argument. `text` is enough to show it. */
export type Label = { text: string, face?: Face, color?: string, seat?: SeatId, };

/** Cards that went from one zone to another. */
export type Motion = { from: ZoneRef, to: ZoneRef, count: number,
/** Those of them that the guest saw. */
faces: Array<Face>, };

/** A move in terms of what its player sees. A card's own number would give away which copy it is. */
export type Move = { "kind": "play", from: ZoneRef,
/** In the order in which they land. */
cards: Array<Face>,
/** The discards, if it is left out. */
onto?: ZoneRef,
/** The card that it goes on, by its index in the zone as it is shown. */
on?: number, } | { "kind": "try", from: ZoneRef, index: number, } | { "kind": "draw" } | { "kind": "pass" } | { "kind": "answer", options: Array<number>, } | { "kind": "act", action: string, argument?: string, };

export type Notice = { kind: NoticeKind,
/** Several lines, for a fixed-width font. */
text: string, };

export type NoticeKind = "fault" | "broken" | "reloaded";

/** A legal move. Copies of a card are one move, and answers are in the question's `options`. */
export type Offer = {
/** To send back as it is. */
move: Move,
/** `at-once` is urgent; a `mistake` is legal but only costs. */
tag: Tag,
/** For `draw`, `pass` and `act`: a button's words, without the argument. */
label?: string, help?: string, argument?: Label,
/** For a `play` of several cards, what the game calls them. */
combination?: string,
/** For an `act` that stands for an ordinary move. */
role?: Role,
/** For an `act` that can be taken at any time, and is no part of a turn. */
aside?: boolean, };

export type Penalty = { cards: number,
/** Such as "at least 2 cards". */
words: string, };

export type Phase = "dealing" | "playing" | "round-over" | "match-over";

export type Player = { seat: SeatId,
/** Of the hand. */
place: ZoneRef,
/** Sorted, if the guest sees it. */
hand: Array<Card>,
/** They may not look at their own hand. */
blind: boolean, zones: Array<Zone>, statuses: Array<Status>, score: number, out: boolean, awaited: boolean,
/** Their placing, from 1. */
finished: number | null,
/** Once they have left the round: `2nd`, `safe` or `out`. */
standing: string | null,
/** Partners have the same number. */
team: number | null, };

export type Poll = "all" | "anyone" | "race";

export type Question = { prompt: string,
/** The discard whose rule is asking, which says what is at stake. */
about: Face | null,
/** Who has yet to answer. */
waiting: Array<SeatId>,
/** In a race, who has answered, the first first. */
reacted: Array<SeatId>,
/** The guest's, if they are asked. `answer` names them by index. */
options: Array<Label>,
/** The least and the most to name; `null` is exactly one. */
picks: [number, number] | null, secret: boolean,
/** With `anyone` the first answer closes it, and `pass` is among the moves. */
poll: Poll | null, };

/** A request was not carried out. */
export type Refused = { why: Why, reason: string, };

export type Role = "play" | "draw" | "pass";

export type RuleSwitch = { name: string, title: string, about: string, on: boolean, };

export type ScoreSheet = {
/** Such as "Ann is out of cards, and wins the round." */
words: string,
/** Of the match if it is over, and else of the round, with their partners. All may have won. */
winners: Array<SeatId>,
/** The same, where it was lost and nobody has won. */
losers: Array<SeatId>,
/** For each round, the points by seat. */
rounds: Array<Array<number>>,
/** The hands that this round's points were counted from. */
counted: Array<CountedHand>, };

/** An index into the view's `seats`. It stays the same when players change places. */
export type SeatId = number;

export type Seat = { name: string,
/** Whether a guest holds it. */
taken: boolean,
/** Whether a bot makes its moves: nobody holds it, or it was handed over. */
bot: boolean,
/** Its guest is not connected. */
away: boolean,
/** Its guest is ready for the next round or match. */
ready: boolean, };

/** A device that several people share. While its cover is down, it gets a watcher's table. */
export type Shared = { people: Array<Sharer>,
/** Who needs it now. */
next: SeatId | null, race: SharedRace | null, };

/** A race that all answer on the one screen. */
export type SharedRace = {
/** This device has sent `gather`. */
hasBegun: boolean, options: Array<Label>, };

export type Sharer = { seat: SeatId,
/** They have seen the log's entries up to this id. */
lookedAt: number, rating: number | null, };

export type SheetEntry = { title: string, face: Face | null, paragraphs: Array<string>, };

export type Sheet = { description: Array<string>, sections: Array<SheetSection>, };

/** It has one of `list`, `entries` and `table`. */
export type SheetSection = { heading: string, list?: Array<string>, entries?: Array<SheetEntry>, table?: SheetTable, };

export type SheetTable = { header: Array<string>, rows: Array<Array<string>>, };

export type Span = { text: string, strong?: boolean, face?: Face, color?: string, };

export type Stage = "fresh" | "drew" | "goes-on" | "facing-skip";

export type Stakes = "winner" | "loser" | "shared";

/** A status that the viewer may see, and that is neither nothing nor false. */
export type Status = { name: string, title: string,
/** It is only on or off. */
mark: boolean, value: string, };

export type Table = { phase: Phase, round: number,
/** The points that end the match. */
target: number | null,
/** `left` is the order of `players`. */
direction: Direction,
/** Whose turn it is, even while a question waits for someone else. */
turn: SeatId, stage: Stage,
/** Of the discards. */
top: Face | null, color: string | null,
/** The cards that were played together with `top`, the lowest first. */
beneath: Array<Face>,
/** What the game calls them all. */
combination: string | null, hasDrawPile: boolean, hasDiscards: boolean, pile: number,
/** In a deck with two sides. */
pileBack: Face | null, discards: number,
/** Cards that mods have set aside. */
stored: number,
/** Those of no player. */
zones: Array<Zone>, statuses: Array<Status>,
/** What `turn` faces. */
penalty: Penalty | null, question: Question | null,
/** The guest's legal moves. Of very many plays, only the shortest. */
moves: Array<Offer>,
/** Whether `moves` leaves longer plays out. */
moreMoves: boolean,
/** Once the round is over. */
result: ScoreSheet | null,
/** In the order in which they sit. */
players: Array<Player>, };

export type Tag = "plain" | "bluff" | "gamble" | "at-once" | "mistake";

/** Decks and rules are named as `variants` has listed them. No path is taken. */
export type ToEvening = { "type": "variants" } | { "type": "pick-deck", deck: string, } | { "type": "switch-rule", rule: string, on: boolean, } | { "type": "figures" };

/** Each `at` is that of the view which the guest was looking at. */
export type ToRoom = { "type": "sit", name: string, seat?: SeatId,
/** One more person on this device, between rounds. */
beside?: boolean, } | { "type": "stand", seat?: SeatId, } | { "type": "look", seat: SeatId | null, } | { "type": "gather" } | { "type": "claim", seat: SeatId | null, } | { "type": "grant", seat: SeatId, agreed: boolean, } | { "type": "bot", seat: SeatId, on: boolean, } | { "type": "move", at: number, move: Move,
/** Only in a race. */
seat?: SeatId, } | { "type": "check", id: number, move: Move, } | { "type": "ready" } | { "type": "rate", rating: number, seat?: SeatId, } | { "type": "flag", note: string, at?: number, } | { "type": "seats", count: number, } | { "type": "deal", at: number, } | { "type": "lobby" } | { "type": "undo", at: number, } | { "type": "free", seat: SeatId, } | { "type": "timer", seconds: number | null, } | { "type": "peek", on: boolean, } | { "type": "lights", on: boolean, } | { "type": "resume" };

export type ToServer = { "type": "hello", key: string, token: string | null, } | { "type": "ping" };

/** Of the games in the table's folder with the same rules and as many players. */
export type VariantFigures = { deck: string, players: number, rounds: number, ratings: Array<number>,
/** The mean for a round, as is `turns`. */
minutes: number | null, turns: number | null,
/** The index of the first variant of the same game, which `changes` start from. */
basis: number, changes: Array<string>, };

/** The answer to `check`. */
export type Verdict = { id: number,
/** `null` if the move is legal. */
reason: string | null, };

/** All that one guest may know. Each replaces the last, and any but the latest may be skipped. */
export type View = {
/** Names this position. It only grows; send it back with a move. */
at: number,
/** Grows with each new match. */
game: number, you: You,
/** Connected guests with no seat. */
watchers: number,
/** Whether the host is watching all hands. */
hostPeeks: boolean, turnSeconds: number | null,
/** By the room's clock: when a bot moves for whoever is awaited. */
deadline: number | null,
/** A mod has failed, and the bots wait for the host. */
halted: boolean,
/** Whether the cards that can be played are lit. */
lights: boolean,
/** A race waits for the people at a shared device to gather round it. */
gathering: boolean,
/** For the host only. */
host: Host | null, seats: Array<Seat>,
/** `null` in the lobby. */
table: Table | null,
/** The last dozen entries, oldest first. A shared device gets more, if someone has missed them. */
log: Array<Entry>,
/** The room's clock. It comes only with a `deadline`. */
now?: number, };

export type Why = "late" | "illegal" | "fault" | "unreadable";

export type You = {
/** On a shared device, whoever has lifted the cover. */
seat: SeatId | null,
/** The seats that `sit` would give now. */
maySit: Array<SeatId>,
/** Of this match, from 1 to 5. */
rating: number | null, shared: Shared | null,
/** The seat that this device is asking for. */
claimed: SeatId | null,
/** The seats that another device is asking this one for. */
claims: Array<SeatId>, };

export type Zone = { place: ZoneRef, name: string, title: string,
/** The title that it shares with the like zones beside it. */
family: string | null,
/** Its owner must empty it to go out. */
mustEmpty: boolean,
/** The top card first. */
cards: Array<Card>,
/** The cards lie on one another, not side by side. */
stack: boolean, target: ZoneTarget | null,
/** Whether the guest could ever play from it. */
source: boolean, };

/** `pile`, `discard`, `store`, or the `place` of a hand or a zone. Compare it; do not parse it. */
export type ZoneRef = string;

/** Whether a play goes on any card of a zone, on its top, or on or beside its stacks. */
export type ZoneTarget = "card" | "top" | "stacks";
