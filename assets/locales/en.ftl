## Everywhere

window-title = Lian 连
tagline = Two Chinese classics, one quiet table
back = Back
cancel = Cancel
ok = OK
menu = Menu
play = Play
previous = Previous
next = Next
help = Help
settings = Settings
about = About
quit = Quit

## Settings

language = Language
language-system = System
music = Music
effects = Sound effects
pause-on-focus-loss = Pause Lianliankan when the window loses focus
show-move-numbers = Show move numbers on the stones
data-folder = Settings, scores and saved games are kept in { $folder }

## Notices

notice-damaged-title = A file was damaged
notice-damaged = Lian could not read one of its files and starts that part afresh. Nothing was deleted: the file is kept under a new name.
notice-newer-title = Saved by a newer Lian
notice-newer = This file is left as it is, so changes to that part are not saved. Update Lian to use it.
notice-unreadable-title = A file cannot be read
notice-unreadable = This file is left as it is, so changes to that part are not saved. Check its permissions and start Lian again.
notice-unwritable-title = Lian cannot save
notice-unwritable = You can play on, and Lian keeps trying. Free some space, make the folder writable, or start with --data-dir and another folder.
notice-content-title = A mod has a problem
notice-content = The built-in version of this file is used instead.
notice-font-title = No Chinese font
notice-font = Lian stays in English until a Simplified Chinese font is installed. Install Noto Sans CJK SC (on Debian and Ubuntu, the package fonts-noto-cjk) and start Lian again.

## About

about-version = Version { $version }
about-licence = Free software
about-licence-text = Lian's code, art, music and levels are the project's own work, under the MIT or the Apache 2.0 licence, as you prefer.
about-faces = Tile faces
about-faces-text = Twemoji, © Twitter, Inc. and other contributors, under the Creative Commons Attribution 4.0 licence (CC-BY 4.0).
about-built = Built with
about-built-text = Rust, the Bevy engine, Kira and bevy_kira_audio for sound, resvg for drawing and Fluent for languages. Text is set in your system's fonts.

## Lianliankan

tiles = Lianliankan
tiles-blurb = Clear the pairs before the time runs out.
beginner = Beginner
intermediate = Intermediate
advanced = Advanced
custom = Custom level
continue-tiles = Continue: { $level }, { $score } points
level-of = Level { $number } of { $count }
score = Score
combo = Combo ×{ $count }
lives = Lives
pairs-left = Pairs left
best = Best score
hint = Hint
shuffle = Shuffle
pause = Pause
resume = Resume
restart = Restart
stop = Stop
paused = Paused
paused-text = The clock is stopped, and the tiles lie face down.
lost-life = No move was left. The tiles were reshuffled, for one life.
no-path = No line with at most two turns joins those tiles.
no-hints = Your hints for this level are used up.
no-shuffles = Your shuffles for this level are used up.
no-useful-shuffle = Walls keep these tiles apart, so no shuffle was spent.
tiles-save-protected = Your saved game is kept until you make a match here.
ask-restart = Restart this level?
ask-restart-text = You get a fresh board and a full clock, and lose this level's points.
ask-restart-yes = Restart
ask-stop = Stop this game?
ask-stop-text = The game ends here, and your score counts for the leaderboard. To go on later, choose Menu instead.
ask-stop-yes = Stop
ask-new-run = Start a new game?
ask-new-run-text = It replaces the game that you have not finished.
ask-new-run-yes = Start
cleared = Level cleared
cleared-text = Every tile is gone. Well played!
next-level = Next: { $level }
time-bonus = Time bonus
won = You win!
won-text = Sharp eyes and quick hands: you have cleared the hardest board. Splendid!
out-of-time = Time is up
out-of-time-text = The clock ran out before the board was cleared.
out-of-moves = No moves left
out-of-moves-text = No pair can be joined, and you have no life left for a reshuffle.
walled-in = No moves left
walled-in-text = Walls keep the last tiles apart, however they are shuffled.
stopped = Game stopped
stopped-text = Thank you for playing.
play-again = Play again
new-record = A new record!
ranked = Number { $rank } on the leaderboard
your-name = Your name
leaderboard = Leaderboard
classic-run = The three levels
no-scores = No scores yet. The first one is a record.
anonymous = Anonymous
column-rank = No.
column-name = Name
column-result = Reached
column-date = Date
result-cleared = Cleared
result-unfinished = Not cleared

## Gomoku: setting up

gomoku = Gomoku
gomoku-blurb = Five in a row, or Renju, for two at one computer.
play-gomoku = Play: { $rules }
continue-gomoku = Continue: { $rule }, move { $number }
new-sized = New { $size } × { $size }
gomoku-setup = Choose rules
start = Start the game
presets = Presets
preset-casual = Casual
preset-renju = Simple Renju
preset-swap2 = Club Gomoku
preset-tournament = Tournament Renju
rule = Rule
rule-freestyle = Freestyle
rule-freestyle-text = Five or more stones in a row win.
rule-standard = Standard
rule-standard-text = Exactly five stones in a row win. Six do not.
rule-renju = Renju
rule-renju-text = Five in a row wins. Black may not make a double-three, a double-four or an overline.
board-size = Board
opening = Opening
opening-free = Free
opening-free-text = Both players play anywhere from the first move.
opening-classic = Classic
opening-classic-text = Move 1 goes on the centre, move 2 next to it, and move 3 within the central 5×5.
opening-rif = RIF
opening-rif-text = One player makes the first three moves, and the other may swap colours. After move 4, Black offers two fifth moves and White keeps one.
opening-yamaguchi = Yamaguchi
opening-yamaguchi-text = One player makes the first three moves and declares how many fifth moves Black must offer. Then the other may swap colours.
opening-soosyrv8 = Soosõrv-8
opening-soosyrv8-text = Three moves, then a possible swap. With move 4, White declares how many fifth moves (up to 8) Black must offer, and the other player may swap again.
opening-taraguchi10 = Taraguchi-10
opening-taraguchi10-text = Five moves in widening squares, with a possible swap after each. After move 4, Black may offer ten fifth moves instead.
opening-swap2 = Swap2
opening-swap2-text = One player places three stones. The other picks a colour, or adds two stones and hands the choice back.
opening-pro = Pro
opening-pro-text = Move 1 goes on the centre, and move 3 outside the central 5×5.
fouls = Black's fouls
fouls-none = Only Renju has fouls.
fouls-prevent = Prevent
fouls-prevent-text = Forbidden points are marked, and cannot be played.
fouls-lose = Lose
fouls-lose-text = Forbidden points are marked, and playing one loses at once.
fouls-claim = Claim
fouls-claim-text = Nothing is marked. White wins by pointing a foul out before replying.
clock = Clock
clock-none = No clock
clock-game = For the game
clock-move = For each move
clock-minutes = { $minutes } min
clock-plus = +{ $seconds } s a turn
clock-each-move = { $seconds } s

## Gomoku: playing

game-number = Game { $number }
pattern = { $name } ({ $code })
color-black = Black
color-white = White
stone-black = black
stone-white = white
player-first = Player 1
player-second = Player 2
draws = Draws
reset = Reset
undo = Undo
redo = Redo
pass = Pass
offer-draw = Draw
resign = Resign
numbers = Numbers
new-game = Restart
to-move = { $who } to move
to-choose = { $who } picks a colour
to-declare = { $who } declares
to-offer = { $who } offers fifth moves
to-pick = { $who } keeps one move
prompt-place = Place move { $number }, a { $color } stone, { $zone }.
prompt-choose = The stones stay as they are, and { $next } plays next.
prompt-declare = How many fifth moves must Black offer? White keeps just one, so more is harder on Black.
prompt-offer = Mark offer { $number } of { $total }. White will keep one of them. No two may give the same shape, turned or mirrored.
prompt-pick = Choose the lettered stone that becomes Black's move 5. The others go, and you play next.
prompt-claim = If Black's last stone is a foul, claim it now and win. Once you play on, it no longer counts.
prompt-passed = Your opponent has passed. If you pass too, the game is drawn.
prompt-forbidden = The crossed points are forbidden to Black. Click one to see why.
prompt-draw = { $who } may accept or decline. Playing on declines too.
offers-draw = { $who } offers a draw
accept = Accept
decline = Decline
claim = Claim a foul
keep-color = Stay { $color }
take-color = Take { $color }
choose-placetwo = Add two stones
choose-placetwo-text = Or add two stones, and let the other player pick.
choose-offerten = Offer ten moves
choose-offerten-text = Or stay Black for good, and offer ten fifth moves.
zone-centre = on the centre
zone-within = within the central { $side }×{ $side }
zone-outside = outside the central { $side }×{ $side }
zone-anywhere = anywhere
foul-doublethree = a double-three
foul-doublethree-text = two open threes at once
foul-doublefour = a double-four
foul-doublefour-text = two fours at once
foul-overline = an overline
foul-overline-text = six or more in a row
refused-foul = { $point } is forbidden. It makes { $foul }: { $why }.
refused-zone = The opening rule wants this stone { $zone }.
refused-equivalent = That gives the same shape as { $point }, turned or mirrored. Offer another point.
refused-not-offered = Choose one of the lettered stones.
refused-no-foul = Black's last stone is not a foul. Play on.
refused-not-now = First answer the question in the panel.
refused-over = This game is over. Undo, or restart.
wins = { $who } wins
by-five = Five in a row.
by-foul = Black's stone on { $point } made { $foul }.
by-time = { $who } ran out of time.
by-resignation = { $who } resigned.
by-abandonment = { $who } left the game.
drawn = A draw
drawn-fullboard = The board is full.
drawn-passes = Both players passed.
drawn-agreement = Both players agreed.
gomoku-save-protected = Your unfinished game is kept until you move here.
ask-resign = Resign?
ask-resign-text = { $who } gives up this game.
ask-resign-yes = Resign
ask-abandon = Abandon the unfinished game?
ask-abandon-text = It counts as a loss for { $who }, whose turn it is.
ask-abandon-yes = Abandon it
ask-reset = Reset the scoreboard?
ask-reset-text = Wins and draws go back to zero. The game on the board stays.
ask-reset-yes = Reset

## Records

records = Game records
choose-game = Choose a game
no-records = Finished games will be listed here.
drop-hint = You can also drop an SGF, PSQ or RenLib file on the window.
unreadable-record = This file cannot be read. Open it to see why.
move-count =
    { $count ->
        [one] 1 move
       *[other] { $count } moves
    }
open-file = Open a file
all-files = All files
paste = Paste
clipboard = Clipboard
clipboard-empty = There is no text on the clipboard.
copy = Copy
copied = The position is on the clipboard.
not-copied = The clipboard cannot be reached.
save-as = Save as
saved-as = Saved as { $file }
opening-record = Opening…
opening-record-text = A large library takes a few seconds.
notice-record-title = That cannot be opened
notice-record = Nothing has changed. This is what is wrong with it:
notice-not-saved-title = The record was not saved
notice-not-saved = Try another folder or another format.
notice-no-open-dialog-title = No file dialog
notice-no-open-dialog = This desktop has no file dialog. Install xdg-desktop-portal or zenity, or drop the file on the window, or paste its path.
notice-no-save-dialog-title = No file dialog
notice-no-save-dialog = This desktop has no file dialog. Install xdg-desktop-portal or zenity. Your games and notes are also in the history folder, as SGF files.
review = Review
replay-hint = Step with the arrow keys or the wheel. Click a vacant point to try a variation.
variation-of = Variation { $number } of { $count }
comment = Comment
players = Players
copy-in-history = Your changes are kept in the history, under Game records.
cut = Delete
ask-cut = Delete this move?
ask-cut-text = Every move and comment that follows it goes too.
ask-cut-yes = Delete
play-on = Play on
play-on-text = Start a game from this position. Under which rule?
arrange = Set up a position
arrange-short = Set up
arrange-text = Click a vacant point to place a stone, and a stone to remove it.
brush = Stones to place
alternate = In turn
side-to-move = To move
clear-board = Clear the board
study-position = Keep and study
did-keep = { $who } kept the colours.
did-swap = { $who } swapped.
did-placetwo = { $who } chose to add two stones.
did-offerten = { $who } chose ten offers.
did-declare = { $who } declared the number of offers: { $count }.
did-offer = { $who } offered fifth moves: { $count }.
did-claim = { $who } claimed a foul.
did-offerdraw = { $who } offered a draw.
did-acceptdraw = { $who } accepted.
did-declinedraw = { $who } declined.
did-resign = { $who } resigned.
did-abandon = { $who } left the game.
did-timeout = { $who } ran out of time.

## Help. Each line of a `-text` is a paragraph.

help-tiles-1 = A straight line
help-tiles-2 = One turn
help-tiles-3 = Two turns, round the outside
help-tiles-4 = Blocked
help-tiles-text =
    Click two tiles with the same picture. They vanish if a line with at most two turns joins them over empty cells. The line may run round the outside of the board.
    A pair scores 10. Match again within three seconds for a combo, worth up to 50 a pair. Each second left at the end adds 5.
    Hints and shuffles are limited, but cost no points. Every deal and shuffle can be cleared. If you leave yourself no move, the tiles are reshuffled for one life.
    Clear Beginner, Intermediate and Advanced in turn to win. Your score carries over.
help-gomoku-1 = Five in a row wins
help-gomoku-2 = Freestyle: six win too
help-gomoku-3 = Standard: six do not
help-gomoku-text =
    Black moves first. Take turns to place a stone where two lines cross. The first to make five in a row, across, down or diagonally, wins.
    A full board is a draw, and so are two passes in a row.
    You can undo and redo as far as you like, even after the game has ended. Going to the menu or closing the window keeps the game; restarting before it is over is a loss for the player whose turn it is.
help-fouls = Renju fouls
help-fouls-1 = Double-three: forbidden
help-fouls-2 = Double-four: forbidden
help-fouls-3 = Overline: forbidden
help-fouls-4 = Four and three: allowed
help-fouls-text =
    Moving first is a great advantage, so Renju restricts Black. One black stone may not make two open threes, two fours, or six or more in a row.
    A four is one move from five. An open three is one move from a four that is open at both ends; it counts only if that move would itself be allowed.
    A stone that makes exactly five always wins, whatever else it makes. White has no fouls, wins with six too, and can win by forcing Black onto a forbidden point.
help-openings = Openings
help-openings-1 = Three moves make a named opening
help-openings-2 = Black offers A and B; White keeps one
help-openings-3 = Mirror images cannot both be offered
help-openings-text =
    Opening rules make the start fair, as when one child cuts a cake and the other chooses. One player sets up the first stones, of both colours, and the other may swap and take Black.
    Most Renju openings then have Black offer several fifth moves. White keeps the one that suits White best.
    You need not learn them by heart: the board shades the points that are out of bounds, and the panel says who has to do what.
help-keys = Keyboard
help-keys-text = Everything works with the mouse alone, or with the keyboard alone. A button that has a shortcut shows it.
help-keys-arrows = Move over the board, between buttons, or along a slider
help-keys-confirm = Choose a tile, place a stone, or press the framed button
help-keys-tab = Go to the next or the previous control, the board included
help-keys-escape = Go back, cancel, or pause
help-keys-undo = Undo and redo in Gomoku
help-keys-replay = Step through a record, and choose among its variations
help-keys-records = Open a record, paste one, or copy the position
