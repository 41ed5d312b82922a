// The types of the server's messages, as far as the page reads them. docs/programmers/protocol.md has the rest.

/**
 * @typedef {string} Point Such as "h8".
 * @typedef {[number, number]} Cell A row and a column, from 0 at the top left.
 * @typedef {"Black" | "White"} Color
 * @typedef {Record<string, string> | string} Name A name in one language or several.
 * @typedef {{type: string} & Record<string, unknown>} Request
 * @typedef {string | Record<string, Point | number>} Action
 * @typedef {"waiting" | "playing" | "finished"} Progress
 * @typedef {"None" | {Game?: {seconds: number, increment: number}, Move?: {seconds: number}}} Clock
 * @typedef {{rule: string, size: number, opening: string, fouls: string, clock: Clock}} Rules
 * @typedef {{attacks?: boolean, teams?: boolean}} BattleRules
 * @typedef {{team?: string, handicap?: string, bird?: number}} Seat
 * @typedef {{board: {size: number, stones: Record<Point, Color>}, to_move: Color}} Position
 * @typedef {{rated: boolean, board: {tournament: string, round: number, board: number} | null}} Terms
 * @typedef {{kind: "gomoku" | "position", rules: Rules} | ({kind: "race"} & BattleRules)} Setup
 */

/**
 * @typedef {BattleRules & {code: string, name: string, players: string[], rules: Rules | null, open: boolean,
 *   state?: Progress, terms?: Terms, class?: boolean, yours?: boolean}} Listing
 * @typedef {Seat & {id: number, name: string, plays: boolean, connected: boolean, ready: boolean, wins: number,
 *   computer?: boolean, in_club?: boolean, grace?: number}} Member
 * @typedef {{Attack?: {attack: string, from: number}} | "MistLifts"} Change
 * @typedef {{member: number | null, who: string, event: string, text?: string, aside?: boolean, plays?: boolean,
 *   in_club?: boolean, computer?: boolean, action?: Action, attack?: string, target?: number, from?: number,
 *   change?: Change, cells?: Cell[], reshuffled?: boolean, head_start?: boolean}} Entry
 */

/**
 * @typedef {"Anywhere" | {Within?: number, Outside?: number}} Zone
 * @typedef {string | {Five?: {from: Point, to: Point}, Foul?: [Point, string]}} Victory
 * @typedef {{Win?: [Color, Victory], Draw?: string}} Outcome
 * @typedef {{Place?: {color: Color, zone: Zone}, Choose?: {or: string | null}, Declare?: {most: number},
 *   Offer?: {total: number}, Over?: Outcome}} Step Only one field is there. The step "Pick" has none.
 * @typedef {{member: number, step: Step | "Pick", black: number, clocks: number[] | null}} Turn
 * @typedef {{kind: "gomoku", rules: Rules, position: Position, moves: number, last: Point | null,
 *   players: number[] | null, names: string[], turn: Turn | null, in_opening: boolean, offers: Point[],
 *   forbidden: [Point, string][], allowed: Action[], draw_offered_by: number | null,
 *   undo_asked_by: number | null}} Duel
 */

/**
 * @typedef {{at: Cell, kind: string, matches?: number}} Special
 * @typedef {number[][] | {rows: number[][], specials: Special[]}} Grid
 * @typedef {Seat & {member: number, name: string, grid: Grid, blocked: Cell[], stuck: boolean, pairs: number,
 *   progress: number, gave_up: boolean, won: boolean, charge: number, charged_until: number, next_attack: string,
 *   opponents: number[], target: number | null, incoming: {attack: string, from: number, millis: number}[],
 *   due: number | null}} Racer
 * @typedef {BattleRules & {kind: "race", level: Name, shift: string, millis: number, countdown: number,
 *   ends_at: number | null, full_charge: number, racers: Racer[], lines: {member: number, points: Cell[]}[]}} Battle
 */

/**
 * @typedef {string | {label?: string, answers?: number}} Mark
 * @typedef {{kind: "class", slide: {position: Position, last: Point | null, marks: [Point, Mark][]},
 *   floor: "teacher" | "everyone" | {pupil: number}, allowed: Point[], answer: Point | null}} Lesson
 * @typedef {{members: Member[], state: Progress, held: boolean, may: string[], table: Duel | Battle | Lesson}} Scene
 */

/**
 * @typedef {{id: string, name: string, players: number, round: number, length: number, finished: boolean}} TournamentListing
 * @typedef {{board: number, first: string, second: string, result: string | null} | {bye: string}} Pairing
 * @typedef {{place: number, member: number, name: string, withdrawn: boolean} & Record<string, number | string | boolean>} Standing
 * @typedef {{id: string, name: string, game: Setup, length: number, finished: boolean, takes_entries: boolean,
 *   tie_breaks: string[], rounds: Pairing[][], standings: Standing[],
 *   live?: {board: number, code: string | null}[]}} Tournament
 */

/**
 * @typedef {{type: "welcome", chat_length: number, member: {id: number, name: string}}
 *   | {type: "knocked", number: number}
 *   | {type: "rooms", rooms: Listing[]}
 *   | {type: "joined", you: number, token: string | null,
 *       room: {code: string, name: string, terms?: Terms, unsaved?: boolean, log: Entry[]}}
 *   | {type: "event", entry: Entry}
 *   | {type: "scene", scene: Scene}
 *   | {type: "left"}
 *   | {type: "dismissed", why: string}
 *   | {type: "called", room: Listing}
 *   | {type: "tournaments", tournaments: TournamentListing[]}
 *   | {type: "tournament", tournament: Tournament}
 *   | {type: "error", code: string, message: string}} Reply
 */

export {};
