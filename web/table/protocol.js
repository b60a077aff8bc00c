// What a table's page and its room say to each other: one JSON object to a message.
// All text in it may be a user's, and is to be shown as text.

/** @typedef {number} Face An index into `Deck.faces`. */
/** @typedef {number} SeatId An index into `View.seats`. It stays the same when players change places. */
/**
 * Where cards lie: `pile`, `discard`, `store`, or the `place` of a hand or a zone. Compare it; do not parse it.
 * @typedef {string} Place
 */

// ---- From the room ----

/** @typedef {Deck | View | Verdict | Refused} FromRoom */

/**
 * Comes before the first view, and again before a view under other rules.
 * @typedef {object} Deck
 * @property {"deck"} type
 * @property {number} protocol 1
 * @property {string} id
 * @property {string} name
 * @property {string} colorWord "colour" or "suit"
 * @property {{name: string, shade: string, picture: string}[]} colors `shade` is `#rrggbb`; `picture` is its shape.
 * @property {FaceInfo[]} faces
 * @property {string} back The picture of a card that is face down.
 * @property {boolean} several Whether a play can have more than one card.
 * @property {boolean} ordered Whether the order of a play's cards matters.
 * @property {{description: string[], sections: SheetSection[]}} sheet
 */

/**
 * @typedef {object} FaceInfo
 * @property {string} name As the log has it: `red-skip`.
 * @property {string} label For people and screen readers: `red Skip`.
 * @property {string | null} color
 * @property {string} picture A key of letters, digits and hyphens, for which the transport gives an SVG.
 * @property {string} short
 * @property {string[]} rule Paragraphs. A plain card has none.
 */

/**
 * It has one of `list`, `entries` and `table`.
 * @typedef {object} SheetSection
 * @property {string} heading
 * @property {string[]} [list]
 * @property {{title: string, face: Face | null, paragraphs: string[]}[]} [entries]
 * @property {{header: string[], rows: string[][]}} [table]
 */

/**
 * All that one guest may know. Each replaces the last, and any but the latest may be skipped.
 * @typedef {object} View
 * @property {"view"} type
 * @property {number} [now] The room's clock, in milliseconds. It comes only with a `deadline`.
 * @property {number} at Names this position. It only grows; send it back with a move.
 * @property {number} game Grows with each new match.
 * @property {You} you
 * @property {Seat[]} seats
 * @property {number} watchers Connected guests with no seat.
 * @property {boolean} hostPeeks Whether the host is watching all hands.
 * @property {number | null} turnSeconds
 * @property {number | null} deadline By the room's clock: when a bot moves for whoever is awaited.
 * @property {boolean} halted A mod has failed and the bots wait for the host.
 * @property {Table | null} table `null` in the lobby.
 * @property {Entry[]} log The last dozen, oldest first.
 * @property {Host | null} host Only for the host.
 */

/**
 * @typedef {object} You
 * @property {SeatId | null} seat
 * @property {SeatId[]} maySit The seats that `sit` would give now.
 * @property {number | null} rating Of this match, from 1 to 5.
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {boolean} taken Whether a person holds it.
 * @property {boolean} bot Whether a bot makes its moves: nobody holds it, or it was handed over.
 * @property {boolean} away Its person is not connected.
 * @property {boolean} ready Its person is ready for the next round or match.
 */

/**
 * @typedef {object} Host
 * @property {number[]} seatCounts The numbers of seats that this deck allows, from the least.
 * @property {boolean} canUndo
 * @property {boolean} canPeek
 * @property {{kind: "fault" | "broken" | "reloaded", text: string} | null} notice Several lines, for a fixed-width font.
 * @property {{by: string, note: string, file: string}[]} flags Of this match.
 */

/**
 * @typedef {object} Table
 * @property {"playing" | "round-over" | "match-over"} phase
 * @property {number} round
 * @property {"left" | "right"} direction `left` is the order of `players`.
 * @property {SeatId} turn Whose turn it is, even while a question waits for someone else.
 * @property {"fresh" | "drew" | "goes-on" | "facing-skip"} stage
 * @property {Face | null} top Of the discards.
 * @property {string | null} color
 * @property {boolean} hasPiles False in a game that uses neither pile.
 * @property {number} pile How many cards.
 * @property {Face | null} pileBack In a deck with two sides.
 * @property {number} discards
 * @property {number} stored Cards that mods have set aside.
 * @property {Zone[]} zones Those of no player.
 * @property {Status[]} statuses
 * @property {Player[]} players In the order in which they sit.
 * @property {{cards: number, words: string} | null} penalty What `turn` faces; `words` is like "at least 2 cards".
 * @property {Question | null} question
 * @property {Offer[]} moves Your legal moves. Of very many plays or lists of answers, only the shortest.
 * @property {boolean} moreMoves Whether `moves` leaves longer plays out.
 * @property {number | null} target The points that end the match.
 * @property {Result | null} result Once the round is over.
 */

/**
 * @typedef {object} Player
 * @property {SeatId} seat
 * @property {Place} place Of the hand.
 * @property {Card[]} hand Sorted, if you see it.
 * @property {boolean} blind They may not look at their own hand.
 * @property {Zone[]} zones
 * @property {Status[]} statuses
 * @property {number} score
 * @property {boolean} out
 * @property {boolean} awaited
 * @property {number | null} finished Their place, from 1.
 * @property {number | null} team Partners have the same number.
 */

/**
 * With neither side, it is drawn as `Deck.back`.
 * @typedef {object} Card
 * @property {Face} [face]
 * @property {Face} [back] In a deck with two sides, the side that others see.
 * @property {true} [lit] It is part of a legal play that is no mere mistake.
 */

/**
 * @typedef {object} Zone
 * @property {Place} place
 * @property {string} name
 * @property {Card[]} cards The top card first.
 * @property {boolean} stack The cards lie on one another, not side by side.
 * @property {"card" | "top" | null} target Whether a play can go on one of its cards, or on the zone.
 * @property {boolean} source Whether you could ever play from it.
 */

/** @typedef {{name: string, value: string}} Status `value` is "on" for a plain mark. */

/**
 * @typedef {object} Question
 * @property {string} prompt
 * @property {SeatId[]} waiting Who has yet to answer.
 * @property {Label[]} options Yours, if you are asked; `answer` names them by index. Else none.
 * @property {[number, number] | null} picks The least and the most to name; `null` is exactly one.
 * @property {boolean} secret
 * @property {"all" | "anyone" | null} poll With `anyone` the first answer closes it, and `pass` is among the moves.
 */

/**
 * An option, or an action's argument. `text` always serves.
 * @typedef {{text: string, face?: Face, color?: string, seat?: SeatId}} Label
 */

/**
 * A legal move. Copies of a card are one move. Answers are not listed: see `Question.options`.
 * @typedef {object} Offer
 * @property {Move} move To send back as it is.
 * @property {"plain" | "bluff" | "gamble" | "at-once" | "mistake"} tag `at-once` is urgent; a `mistake` is legal but only costs.
 * @property {string} [label] For `draw`, `pass` and `act`: a button's words, without the argument.
 * @property {string} [help] For `act`.
 * @property {Label} [argument] For `act`.
 * @property {"draw" | "pass" | "play"} [role] For an `act` that stands for an ordinary move.
 */

/**
 * A play's cards are faces that you see at `from`, in the order in which they land. Without `onto` it goes on the
 * discards; `on` is the card that it goes on, in a zone whose `target` is `card`.
 * `try` plays the unseen card at `index` of the hand or zone as it is shown.
 * @typedef {{kind: "play", from: Place, cards: Face[], onto?: Place, on?: Face}
 *   | {kind: "try", from: Place, index: number}
 *   | {kind: "draw"}
 *   | {kind: "pass"}
 *   | {kind: "answer", options: number[]}
 *   | {kind: "act", action: string, argument?: string}} Move
 */

/**
 * @typedef {object} Result
 * @property {string} words "Ann is out of cards, and wins the round."
 * @property {SeatId | null} winner Of the last round.
 * @property {SeatId | null} matchWinner
 * @property {{winner: SeatId | null, points: number[]}[]} rounds Each round of the match; `points` is by seat.
 */

/**
 * One move, or a word from the room.
 * @typedef {object} Entry
 * @property {number} id It only grows. Animate the entries that are newer than the last that you showed.
 * @property {SeatId | null} seat Who moved.
 * @property {Span[][]} lines
 * @property {Motion[]} motions
 */

/** @typedef {{text: string, strong?: true, face?: Face, color?: string}} Span */

/**
 * `count` cards went from one place to another. `faces` has those of them that you saw.
 * @typedef {{from: Place, to: Place, count: number, faces: Face[]}} Motion
 */

/** @typedef {{type: "verdict", id: number, reason: string | null}} Verdict Answers `check`; `null` is legal. */

/**
 * Something that you sent was not done. `late` is a move that another got in before.
 * @typedef {{type: "refused", why: "late" | "illegal" | "fault" | "unreadable", reason: string}} Refused
 */

// ---- To the room ----

/**
 * - `sit` without `seat` takes the first that is free. In the lobby it also renames or moves you.
 * - `stand` gives the seat up. `bot` lets a bot play a seat, or takes it back: your own, or any for the host.
 * - `check` asks whether a move is legal, and why not, without making it.
 * - `ready`: when all who are connected are, the next round or the rematch is dealt.
 * @typedef {{type: "sit", name: string, seat?: SeatId}
 *   | {type: "stand"}
 *   | {type: "bot", seat: SeatId, on: boolean}
 *   | {type: "move", at: number, move: Move}
 *   | {type: "check", id: number, at: number, move: Move}
 *   | {type: "ready"}
 *   | {type: "rate", rating: number}
 *   | {type: "flag", note: string, at: number}
 *   | FromHost} ToRoom
 */

/**
 * - `seats` is for the lobby. `deal` starts the match, the next round or the rematch, whoever is ready.
 * - `lobby` leaves the match, which is kept. `free` takes a seat from its person.
 * - `resume` clears the notice, and lets halted bots try again.
 * @typedef {{type: "seats", count: number}
 *   | {type: "deal", at: number}
 *   | {type: "lobby"}
 *   | {type: "undo", at: number}
 *   | {type: "free", seat: SeatId}
 *   | {type: "timer", seconds: number | null}
 *   | {type: "peek", on: boolean}
 *   | {type: "resume"}} FromHost
 */

export {};
