## Everywhere

window-title = Lian
tagline = Two Chinese classics, one quiet table
back = Back
cancel = Cancel
ok = OK
menu = Menu
players-here = Players
who-plays = Who is playing?
players-text = Everyone has their own stars, games and ratings, and can switch the campaigns' clock off for themselves. Leaderboards and mods are shared.
add-player = Add a player
change-player = Change { $name }
name-and-picture = Name and picture
name-taken = Someone here has that name already.
first-player = Who has played until now?
first-player-text = { $name } has been added. The stars and games so far stay with whoever played first. What is their name?
ask-remove-player = Remove this player?
ask-remove-player-text = { $name } will no longer be listed, and cannot go on with their stars and games.
ask-remove-player-yes = Remove
notice-player-unsaved-title = You cannot change players yet
notice-player-unsaved = The last game has not been saved, and would be lost. Free some space on the disk, and try again.
animal-panda = Panda
animal-tiger = Tiger
animal-rabbit = Rabbit
animal-dragon = Dragon
animal-monkey = Monkey
animal-cat = Cat
animal-ox = Ox
animal-pig = Pig
animal-dog = Dog
animal-rooster = Rooster
animal-goat = Goat
animal-mouse = Mouse
play = Play
previous = Previous
next = Next
help = Help
settings = Settings
about = About
quit = Quit

## Settings

language = Language
language-name = English
look = Look
theme-text = A mod can add a theme with its own pictures, font and music.
tile-set-text = To play with your own photos, choose More, Mods, and Make a mod.
own-look = Use my theme and tiles in every level
theme = Theme
tile-set = Tile faces
language-system = System
music = Music
effects = Sound effects
pause-on-focus-loss = Pause when I switch to another window
show-move-numbers = Show move numbers on the stones
data-folder-text = Your settings, scores and games are saved on this computer.
open-data-folder = Show the folder
interface-size = Interface size
interface-fit = Automatic
full-screen = Full screen (F11)
reduced-motion = Reduce motion
another-copy = Lian is already open in another window. Each window keeps its own unfinished games.

## Notices

notice-damaged-title = A file was damaged
notice-damaged = Lian could not read one of its files, so that part starts from the beginning. The old file has been kept under a new name.
notice-corrected-title = A value was out of range
notice-corrected = Lian uses the nearest value that is allowed. The rest of the file is fine.
notice-newer-title = Saved by a newer Lian
notice-newer = A newer Lian saved this file, so this one leaves it alone and cannot save changes to it. Please update Lian.
notice-unreadable-title = A file cannot be read
notice-unreadable = Lian cannot open this file, so it cannot save changes to it. Check who may read the file, and start Lian again.
notice-unwritable-title = Lian cannot save
notice-unwritable = You can play on, and Lian keeps trying. Free some space, make the folder writable, or start with --data-dir and another folder.
not-saved = Your latest changes are not saved
still-saving = Still saving…
notice-saved-as-copy-title = Saved as a copy
notice-saved-as-copy = Another window or program changed this game after you opened it. Your version has been saved as a copy, under Game records.
notice-font-title = No Chinese font
notice-font = Lian stays in English until a Simplified Chinese font is installed. Install Noto Sans CJK SC (on Debian and Ubuntu, the package fonts-noto-cjk) and start Lian again.

## About

about-version = Version { $version }
about-licence = Free software
about-licence-text = Lian's code, art, music and levels are the project's own work, under the MIT or the Apache 2.0 licence, as you prefer.
about-faces = Tile faces
about-faces-text = The Garden, Menagerie and Banquet faces are Twemoji, © Twitter, Inc. and other contributors, under the Creative Commons Attribution 4.0 licence (CC-BY 4.0).
about-built = Built with
about-built-text = Rust, the Bevy engine, Kira and bevy_kira_audio for sound, resvg for drawing and Fluent for languages. Text is set in your system's fonts.

## Lianliankan

tiles = Lianliankan
tiles-blurb = Connect matching tiles before time runs out.
beginner = Beginner
intermediate = Intermediate
advanced = Advanced
custom = Custom level
continue-tiles = Continue: { $level }, { $score } points
level-of = Level { $number } of { $count }
level-number = Level { $number }
start-level = Start
time-still-left = { $time } left
new-here = New: { $name }
wall = Walls
wall-text = A line cannot go through a wall. Find a way round.
shift-text = After each match, the other tiles slide into the gaps.
bag = In your bag:
clock-stopped-for = Stopped: { $seconds }
classic-heading = The classic game: three boards, one after another
give-up = Give up
use-clock = Use a clock
second-chance-text =
    { $count ->
        [one] Your last clock can give you { $seconds } more seconds.
       *[other] One of your { $count } clocks can give you { $seconds } more seconds.
    }
score = Score
lives = Hearts
pairs-remaining =
    { $count ->
        [one] 1 pair left
       *[other] { $count } pairs left
    }
best-score = Best score: { $score }
hint = Hint
shuffle = Shuffle
pause = Pause
resume = Resume
restart = Restart
stop = End the game
paused = Paused
lost-life = No pair could be joined, so the tiles were shuffled. That cost a heart.
spent-shuffle = No pair could be joined and you had no heart left, so one of your shuffles was used.
no-path = Those two cannot be joined. A line may turn only twice.
no-hints = You have no hints left.
no-shuffles = You have no shuffles left.
no-useful-shuffle = Shuffling cannot get these tiles round the walls, so you keep your shuffle.
tiles-save-protected = Your saved game is kept until you make a match here.
ask-restart = Restart this level?
ask-restart-text = You get a fresh board and a full clock, and lose this level's points.
ask-restart-yes = Restart
ask-stop = End this game?
ask-stop-text = Your score goes on the leaderboard. If you want to go on later, choose Menu instead.
ask-stop-yes = End it
ask-new-run = Start a new game?
ask-new-run-text = Your unfinished game ends, and its score goes on the leaderboard.
ask-new-run-yes = Start
flawless = Perfect!
cleared = Well done!
cleared-text = Every tile is gone.
next-level = Next: { $level }
time-bonus = Time bonus
won = You win!
won-text = Sharp eyes and quick hands: you have cleared the hardest board. Splendid!
out-of-time = Time is up
out-of-time-text = The clock ran out before the board was cleared.
out-of-moves = No moves left
out-of-moves-text = No pair can be joined, and you have no hearts or shuffles left.
walled-in = No moves left
walled-in-text = Walls keep the last tiles apart, however they are shuffled.
stopped = Game stopped
stopped-text = Thank you for playing.
play-again = Play again
new-record = A new record!
ranked = Number { $rank } on the leaderboard
your-name = Your name
leaderboard = Leaderboard
classic-run = Classic
no-scores = No scores yet. Be the first!
anonymous = Anonymous
column-rank = No.
column-name = Name
column-result = Reached
column-date = Date
result-cleared = Cleared
result-unfinished = Not cleared

## Campaign, daily and relaxed games

campaign = Campaign
campaigns = Campaigns
no-clock = Play the campaigns with no clock
previous-chapter = ‹ Previous
next-chapter = Next ›
opens-after-short = After the level { $level }
size-small = Small
size-medium = Medium
size-large = Large
pair-count = { $count } pairs
custom-board = Custom
trophy-to-win = Clear every day of this month for its trophy: { $cleared } of { $all }.
trophy-won = You have won this month's trophy!
trophy-earned = A whole month! The trophy is yours.
daily = Daily
relaxed = Relaxed
relaxed-text = No clock, all the hints that you like, and undo.
loose-levels = More levels
loose-levels-text = Levels from your mods and from the editor.
next-on-map = Next level
to-map = Map
to-editor = Editor
ask-stop-unranked = You will not be able to continue it.
ask-new-run-unranked = The game that you have not finished will be lost.
hint-hopeless = You will need a shuffle or a heart to finish this board.
hint-unknown = You can take this pair, but you may get stuck later.
undo-move = Undo
width = Width
height = Height
kinds = Faces
seed = Board number
seed-is = Board number { $seed }
seed-text = The same number always gives the same board. Leave it empty for a surprise.
deal-seed = Deal
deal-seed-text = The same number always gives the same board. This starts the level again.
shift = Sliding
shift-none = Tiles stay put
shift-down = Tiles slide down
shift-up = Tiles slide up
shift-left = Tiles slide left
shift-right = Tiles slide right
shift-apartvertically = Top and bottom slide apart
shift-aparthorizontally = Left and right slide apart
shift-togethervertically = Top and bottom slide together
shift-togetherhorizontally = Left and right slide together
shift-shearhorizontally = Top rows left, bottom rows right
shift-shearvertically = Left half down, right half up
shift-inward = Tiles slide to the middle
shift-outward = Tiles slide to the corners
endless = Endless
board-number = Board { $number }
time-back = Each match adds { $seconds } s
ask-restart-endless = You start again at the first board, and lose this run's points.
ask-new-run-other = Continue it
continue-level = Continue: { $level }
opens-after = Clear { $level } to open this campaign.
best-time-is = Your best time: { $time }
new-best-time = Your best time for this size!
time-taken = Time
to-calendar = Calendar
month-name = { $month ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    }
month-of-year = { month-name } { $year }
date = { $day } { month-name } { $year }
weekdays = Mon Tue Wed Thu Fri Sat Sun
streak = Days in a row: { $count }
copy-result = Copy result
result-copied = Your result is on the clipboard.
daily-result = Lian { $date } { $stars } { $score } points, streak { $streak }
twist-none = No special tiles.
twist-gifts = Monday brings gifts.
twist-crates = Tuesday is full of crates.
twist-ice = Wednesday is icy.
twist-locks = Thursday is under lock and key.
twist-hidden = Friday hides its faces.
twist-fuses = Saturday lights firecrackers.
twist-all = Sunday has some of everything.

## Special tiles and items

specials = Specials
special-crate = Crate
special-crate-text = It blocks lines until you match a tile beside it.
special-ice = Ice
special-ice-text = Match a tile beside it to melt the ice.
special-lock = Lock
special-lock-text = Match all the keys to open the locks.
special-key = Key
special-fuse = Firecracker
special-fuse-text = Its number drops with each match. At 0 it goes off, and costs a heart.
special-hidden = Hidden tile
special-hidden-text = Choose it to see its face.
special-gift = Gift
special-gift-text = Match it to get an item.
help-items = Gifts and every tenth match of a combo give an item: a hint, a shuffle, a clock that stops the time for 15 seconds, or a hammer that takes an obstacle or a pair. Your bag keeps five of each through a run or a campaign. When time is up, a clock buys 30 more seconds.
item-hint = Hint
item-shuffle = Shuffle
item-clock = Clock
item-hammer = Hammer
earned-hint = You got a hint!
earned-shuffle = You got a shuffle!
earned-clock = You got a clock! It stops the time for 15 seconds.
earned-hammer = You got a hammer! It takes a pair or an obstacle.
no-clocks = You have no clock. Gifts and long combos give items.
no-hammers = You have no hammer. Gifts and long combos give items.
hammer-raised = Choose a tile or an obstacle to hit.
hammer-reshuffled = No pair could be joined after that, so the tiles were shuffled for free.
hammer-unknown = You may need a shuffle to finish this board.
shuffle-freed = No shuffle could get round the ice, locks or crates, so they are gone.
tile-frozen = That tile is frozen. Match one beside it first.
tile-locked = That tile is locked. Match every key first.
fuse-went-off = A firecracker went off. That cost a heart.
out-of-lives = No hearts left
out-of-lives-text = A firecracker went off, and your hearts were all gone.

## Mods

mods = Mods
no-mods = No mods yet. Make one from your own photos, or install a zip that you were given.
mods-help = You can also drop a zip, photos or songs on the window. A mod higher in the list wins over a lower one.
new-mod = Make a mod
new-mod-name = My gift
change-mod = Change
play-now = Play now
play-later = Later
mod-exporting-text = The photos are being made smaller, which can take a minute.
notice-exported-title = Ready to send
notice-exported = Send this file to anyone who has Lian. They choose More, Mods and Install a zip, or drop the file on the window.
own-photos = Your own photos
notice-no-export-dialog-title = No file dialog
notice-no-export-dialog = This desktop has no file dialog. Install xdg-desktop-portal or zenity, and try again.
notice-nothing-added-title = Nothing was added
notice-nothing-added = Lian cannot use what you chose:
notice-maker-closed-title = This mod cannot be changed yet
notice-maker-closed = Please mend this first:
notice-maker-unsaved-title = Your change is not saved
notice-maker-unsaved = Lian will try again at your next change. This is what went wrong:
ask-leave-maker = Leave without saving?
ask-leave-maker-text = Your last changes could not be saved, and will be lost.
ask-leave-maker-yes = Leave
maker-kept-copy = A file that was written by hand has been rewritten. Its old text is in the folder of removed mods.
maker-done = Done
maker-tab-photos = Photos
maker-tab-look = Look
maker-tab-music = Music
maker-tab-levels = Levels
maker-tab-card = Card
maker-adding = Reading file { $number } of { $count }…
maker-choose = Choose…
maker-pictures = Pictures
maker-songs = Songs
maker-add-photos = Add photos…
maker-add-folder = Add a folder…
maker-no-photos = Each photo becomes the face of a tile. Eight to thirty make a good game. Your originals are not changed.
maker-photo = Photo { $number }
maker-photo-count = Photos: { $count }. Choose one, zoom in, and drag its frame over the face.
maker-alike = This tile is easy to mistake for the one on the right. Zoom in on something else, or remove one.
maker-some-alike = The tiles with a ! look like another tile.
maker-move-photo = Move the photo
maker-zoom = Zoom
maker-across = Left and right
maker-down = Up and down
maker-start-from = Start from a theme
maker-colors = Colours
maker-more-pictures = More pictures
maker-as-theme = As in the theme
maker-color-code = Or a code such as #C93A24
maker-color-cloth = Cloth
maker-color-tray = Rim of the tray
maker-color-tiles = Tiles
maker-color-board = Gomoku board
maker-color-buttons = Main buttons
maker-color-accents = Hearts and warnings
maker-color-cards = Cards and panels
maker-part-backdrop = Backdrop
maker-part-table = Cloth
maker-part-tray = Rim of the tray
maker-part-tile = Blank tile
maker-part-tileback = Back of a tile
maker-part-wall = Wall
maker-part-board = Gomoku board
maker-part-blackstone = Black stone
maker-part-whitestone = White stone
maker-add-songs = Add songs…
maker-no-songs = Your songs play in turn during the mod's levels. Lian plays M4A, MP3, FLAC, Ogg and WAV.
maker-no-levels = Lian makes a campaign from its own shapes, sized to your photos. Each level hides one of them under its tiles.
maker-level-count = Make { $count } levels
maker-add-level = Add a level
maker-draw-level = Draw a level
maker-edit-level = Open in the editor
maker-add-chapter = Add a chapter
maker-clock = Play against the clock
mod-arrived = This is ready to play. You will find it again under More and Mods.
ask-leave-level = Leave this level out?
ask-leave-level-text = It cannot be played as it is, so it is not saved in the mod. The editor keeps your drawing.
ask-leave-level-yes = Leave it out
maker-chapter = Chapter { $number }
maker-hidden-picture = Under the tiles
maker-cover = Cover
maker-greeting = Greeting before the first level
maker-farewell = Greeting after the last level
mod-name = Name
update-mod = Update from a zip
mod-removed = The mod has been removed.
mod-checking = Looking at the files…
mod-notes = Notes: { $count }
no-mod-notes = Every file is in order, and in use.
dropped-mod-name = My files
ask-remove-mod = Remove this mod?
ask-remove-mod-text = You keep your stars, and Lian keeps a copy of { $name } in its folder of removed mods.
ask-remove-mod-yes = Remove
ask-update-mod = Update this mod?
ask-update-mod-text = You keep your stars, and Lian keeps a copy of the old { $name } in its folder of removed mods.
ask-update-mod-yes = Update
ask-update-mod-other = Keep both
ask-same-name = You have a mod of this name
ask-same-name-text = This may be a newer version of { $name }, or a different mod. If you replace yours, your stars go to the new one, and Lian keeps a copy of the old one.
ask-same-name-yes = Keep both
ask-same-name-other = Replace mine
ask-install-broken = This mod has problems
ask-install-broken-yes = Install anyway
notice-left-out-files-title = Some files were left out
notice-left-out-files = The others have been added.
notice-not-exported-title = Some files are not in the zip
notice-not-exported = The rest has been exported, and your own copy of the mod is unchanged.
mod-exporting = Packing the mod…
notice-mods-off-title = Your mods are off
notice-mods-off = Lian stopped while it was loading them. Switch them on one by one in Mods, and remove the one that stops it. These were on:
mod-level = A single level
open-mods-folder = Open the mods folder
install-zip = Install a zip
export = Export
installed-as = The mod has been added.
close = Close
mod-problems = Problems in your mods: { $count }
notice-zip-title = That did not work
notice-zip = Your mods are as they were. This is what went wrong:
notice-no-file-manager-title = No file manager
notice-no-file-manager = The folder could not be opened. It is here:

## The level editor

editor = Level editor
brush-tile = Tile
brush-wall = Wall
brush-erase = Erase
brush-face = Set face
mirror-across = Mirror ↔
mirror-down = Mirror ↕
details = Details
try-level = Play
open-level = Open
new-level-name = My level
new-level = New
save = Save
look-unset = Not set
look-text = Where you choose nothing, the level looks like its chapter, or as the player has chosen.
save-in = Save in
own-mod = My levels
notice-rewritten-title = The file was rewritten
notice-rewritten = Lian keeps no comments when it saves, so the file that was written by hand is now here:
name-english = English name
name-chinese = Chinese name
verdict-pending = Checking…
verdict-good = It can be cleared
verdict-good-text = Click or drag to paint. A right click erases.
verdict-bad = Not playable yet
verdict-unclearable = No way to clear it was found.
verdict-empty = It has no tiles.
verdict-odd = It has { $count } tiles, and needs an even number.
verdict-odd-face = One of the set faces has a tile with no partner.
verdict-mixed = Set the face of every tile, or of none.
verdict-no-key = There is a lock, but no key.
verdict-ice = Some ice never has a match beside it.
verdict-locks = Locks keep a key from being matched.
verdict-crates = Crates shut some tiles in for good.
verdict-no-clock = Seconds back need a time limit. Set one under Details.
seconds-per-match = Seconds back
ask-discard-level = Discard your changes?
ask-discard-level-text = This level has changes that are not saved.
ask-discard-level-yes = Discard

## Gomoku: setting up

gomoku = Gomoku
gomoku-blurb = Five in a row, from casual to tournament Renju.
play-gomoku = At this computer: { $rules }
continue-gomoku = Continue: { $rule }, move { $number }
new-sized = Two players, { $size } × { $size }
gomoku-setup = Choose rules
start = Start the game
presets = Presets
rule = Rule
rule-freestyle = Freestyle
rule-freestyle-text = Five or more stones in a row win.
rule-standard = Standard
rule-standard-text = Exactly five stones in a row win. Six do not.
rule-renju = Renju
rule-renju-text = Five in a row wins. Black may not make a double-three, a double-four or an overline.
board-size = Board
board = The board
move-number = Move { $number }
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
reset = Reset the score
undo = Undo
redo = Redo
pass = Pass
offer-draw = Offer a draw
resign = Resign
numbers = Numbers
new-game = New game
back-to-game = Back to the game
to-move = { $who } to move
to-move-you = Your move
to-choose = { $who } picks a colour
to-choose-you = Pick your colour
to-declare = { $who } says how many
to-declare-you = Say how many
to-offer = { $who } offers fifth moves
to-offer-you = Offer your fifth moves
to-pick = { $who } keeps one move
to-pick-you = Keep one move
prompt-place = Place move { $number }, a { $color } stone, { $zone }.
prompt-choose = The stones stay as they are, and { $next } plays next.
prompt-declare = How many fifth moves must Black offer? White keeps just one, so more is harder on Black.
prompt-mark-offers = { $marked } of { $total } are marked. Click a mark to take it back. White will keep one, and no two may give the same shape.
confirm-offers = Offer these
prompt-pick = Choose the lettered stone that becomes Black's move 5. The others go, and you play next.
prompt-claim = If Black's last stone is a foul, claim it now and win. Once you play on, it no longer counts.
prompt-passed = Your opponent has passed. If you pass too, the game is drawn.
prompt-forbidden = The crossed points are forbidden to Black. Click one to see why.
prompt-draw = { $who } may accept or decline. Playing on declines too.
prompt-draw-you = Accept or decline. Playing on declines too.
offers-draw = { $who } offers a draw
offers-draw-you = You have offered a draw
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
refused-over = This game is over. Undo a move, or play again.
wins = { $who } wins
wins-you = You win!
by-five = Five in a row.
by-foul = Black's stone on { $point } made { $foul }.
by-time = { $who } ran out of time.
by-time-you = You ran out of time.
by-resignation = { $who } resigned.
by-resignation-you = You resigned.
by-abandonment = { $who } left the game.
by-abandonment-you = You left the game.
drawn = A draw
drawn-fullboard = The board is full.
drawn-passes = Both players passed.
drawn-agreement = Both players agreed.
gomoku-save-protected = Your unfinished game is kept until you play a stone here.
ask-resign = Resign?
ask-resign-text = { $who } gives up this game.
ask-resign-text-you = You give up this game.
ask-resign-yes = Resign
ask-abandon = Abandon the unfinished game?
ask-abandon-text = It counts as a loss for { $who }, whose turn it is.
ask-abandon-yes = Abandon it
ask-reset = Reset the scoreboard?
ask-reset-text = Wins and draws go back to zero. The game on the board stays.
ask-reset-yes = Reset

## The computer

play-computer = Play the computer
the-player = You
opponent-1 = Sparrow
opponent-1-text = Has just learnt the rules, and often overlooks a row.
opponent-2 = Swallow
opponent-2-text = Blocks most threes, but may miss one with a gap.
opponent-3 = Magpie
opponent-3-text = Seldom overlooks a row, and likes a fork. It does not think ahead.
opponent-4 = Kingfisher
opponent-4-text = Thinks a few moves ahead, and finds short runs of fours.
opponent-5 = Heron
opponent-5-text = Has a feel for good shape, but calculates little.
opponent-6 = Crane
opponent-6-text = Plans its attacks, and punishes loose moves.
opponent-7 = Eagle
opponent-7-text = Sees long combinations. Few will beat it.
opponent-8 = Phoenix
opponent-8-text = Full strength. It thinks for three seconds a move, or longer on a long clock.
opponent-level = Level { $level }
opponent-program = { $name } is an engine that you have added.
opponent-results = Won { $won } · Lost { $lost }
opener = First move
opener-player = You
opener-computer = The computer
opener-inturn = In turn
thinking = Thinking…
ask-abandon-against = It counts as a loss against { $name }.
two-players = Two players
against = Against { $name }
other-engines = Other engines
no-engines = You can add another Gomoku program (a Gomocup engine).
add-engine = Add an engine
add-engine-text = Give the path of a Gomocup engine, such as pbrain-rapfi. Lian runs it as a program, so add only one that you trust.
add = Add
remove = Remove
browse = Browse
try-again = Try again
use-opponent = Use { $name }
engine-failed = { $name } has stopped working
engine-no-launch = It cannot be started: { $cause }. Your game is kept.
engine-ended = It crashed or ended. Your game is kept.
engine-hung = It stopped answering, and was closed. Your game is kept.
engine-refused = It answered “{ $said }”. Your game is kept.
engine-illegal = It played { $point }, which is not allowed. Your game is kept.
notice-no-engine-title = No such program
notice-no-engine = There is no file at this path:
notice-no-engine-dialog-title = No file dialog
notice-no-engine-dialog = This desktop has no file dialog. Type the engine's path instead.
seat-computer = Seat { $name }
name-computer = { $name } (computer)
computer-not-seated = The computer could not take a seat. The room may be full, or its host too old.

## The coach

coach = Coach
warn-of-threats = Warn of threats in Gomoku
danger-five = Look out! Your opponent can make five at { $points }.
danger-openfour = Look out! Your opponent can make a four that you cannot stop at { $points }.
danger-fork = Look out! Your opponent can make two threats at once at { $points }.
hint-coming = Looking for a good move…
hint-point = Hint: { $point }.
hint-declare = Hint: declare { $count }.
hint-keep = Hint: keep your colour.
hint-swap = Hint: take the other colour.
hint-placetwo = Hint: add two stones.
hint-offerten = Hint: offer ten moves.
hint-claim = Hint: claim the foul.
hint-pass = Hint: pass.
hint-acceptdraw = Hint: accept the draw.
hint-declinedraw = Hint: decline the draw.
analysis = Analysis
analysis-text = A square shows a move's chance of winning, and +3 wins in three moves. Pick a move to see its line, in gold rings.
wins-in = Wins in { $stones }
loses-in = Loses in { $stones }
reviewing = Reviewing: { $done } of { $count } positions.
review-standing = { $who }: { $score }. The best move is { $best }.
review-summary = Mistakes: { $mistakes } (red dots). Missed wins: { $missed } (gold diamonds). The higher the dark area, the better for Black.
flaw-mistake = { $who } played { $played }, a mistake. Better was { $best } ({ $score }).
flaw-missedwin = { $who } played { $played }, and missed a win with { $best } ({ $score }).
cause-foul = It is a foul: { $foul }.
cause-missedfive = { $point } would have made five.
cause-missedvcf = There was a win by fours (VCF) from { $point }.
cause-four = It leaves a four unanswered: { $point } makes five.
cause-openthree = It leaves the open three at { $point } unanswered.
cause-allowedvcf = It allows a win by fours (VCF) from { $point }.
colour-sound = Choosing { $who } was sound ({ $score }).
colour-poor = Choosing { $who } was a mistake ({ $score }).
best-pick = White's best pick is { $point } (Black: { $score }).
hint-lost = The game is lost against best play. { $point } holds out longest.
judged-as = Judged as { $rule }
judged-named-text = The analysis and the review use this rule. The record keeps its own.
judged-unnamed-text = This record names no rule. The analysis and the review use this one, for all such records.
flaw-before = Previous mistake
flaw-after = Next mistake

## Puzzles

puzzles = Puzzles
worksheet = Worksheet…
make-puzzle = Make a puzzle
make-puzzle-text = Play some moves or choose Set up. Then choose Save as a puzzle.
change-book = Change this book
worksheet-saved = Saved as { $file }. Open it in a browser to print it.
worksheet-working = Working out the answers…
worksheet-pupil = Name
worksheet-answers = Answers
worksheet-no-answer = No answer was found
notice-worksheet-title = The worksheet was not saved
notice-worksheet = This is what went wrong:
save-as-puzzle = Save as a puzzle
puzzle-proving = Checking that the position has a solution…
puzzle-unproved = Lian found no forced win for the side to move, and no forced win to stop. Try another position.
puzzle-book = Book
puzzle-caption = Caption
new-book = A new book
new-book-name = My puzzles
puzzle-saved = Saved. You will find it under Puzzles.
next-puzzle = Play the next puzzle
puzzle-before = Previous
puzzle-after = Next
puzzle-number = Puzzle { $number }
puzzle-is-solved = ✓ Solved
puzzle-find = Find the win
puzzle-find-text = Any move that wins by force will do.
puzzle-stones =
    { $stones ->
        [one] One more move wins.
       *[other] You can win within { $stones } moves.
    }
puzzle-on-track = Good. Go on
puzzle-unclear = That may still win
puzzle-unclear-text = It is not a sure win yet. Play on, or undo.
puzzle-slipped = The win has slipped away
puzzle-slipped-text = The defence holds. Undo, and try another move.
puzzle-solved = Solved!
show-solution = Show solution
analyse = Analyse
any-rule = Any rule
solution = The solution
solution-text = Follow the numbered stones, and then try it yourself.
faster-win =
    { $stones ->
        [one] There is a faster win, in a single move.
       *[other] There is a faster win, in { $stones } moves.
    }
exercise-no-solution = No solution was found for this puzzle.
puzzle-solved-text = That wins, whatever the other side does.
puzzle-defend = Find the defence
puzzle-defend-text = Work out what is threatened, and stop it.
puzzle-move = Find the move
puzzle-move-text = One stone is enough.
rated-puzzle = Rated puzzle
daily-puzzle = Daily puzzle
daily-puzzle-streak = { $done }Daily · { $days } in a row
mistake-number = Mistake { $number } of { $count }
retry-as = Retry as { $who }
puzzle-rating = Puzzle rating
puzzle-ratings = Difficulty { $puzzle } · Your rating { $own }
motif = Kind
any-motif = Any kind
motif-vcf = Win by fours (VCF)
motif-vct = Win by threats (VCT)
motif-fourthree = Four-three
motif-doublethree = Double three
motif-doublefour = Double four
motif-fukumi = Quiet threat (fukumi)
motif-trap = Trapping Black
motif-defence = Defence
motif-counterfour = Counter-four
goal-win = { $who } to play and win
goal-defend = { $who } to play and survive
goal-four = { $who }: make a four
goal-openthree = { $who }: make an open three
goal-fourthree = { $who }: make a four-three
goal-fukumi = { $who }: threaten a VCF quietly
goal-foul = Play the point that is a foul for { $who }
goal-better = { $who } played { $played }. Find a better move
exercise-solved-text = That is the move.
exercise-still-threatened = That gains a move
exercise-still-threatened-text = Your four had to be blocked, but the threat still stands.
exercise-foul = That is a foul
exercise-loses = That loses
exercise-wrong = Not that one
exercise-no-hint = No solution was found from here. Undo a move.
made-four = That makes a four.
made-three = That makes an open three.
exercise-trapped = Black cannot block at { $point }: it is a foul.
opening-done = The opening is over
wrong-win = { $who } holds with { $reply }. Undo, and try another move.
wrong-defend = { $who } wins from { $reply }: follow the numbered stones. Undo, and try another move.
wrong-better = That is a mistake too. { $who } answers { $reply }, as the numbered stones show.
wrong-four = No single stone would now make five. Undo, and count again.
wrong-openthree = Look for a three that one more stone would turn into a four with both ends free.
wrong-fourthree = You need a four and an open three at once. Look for where two of your rows cross.
wrong-fukumi = Look for a move that is no four and no open three, but prepares a win by fours.
wrong-foul = Black may play there: it makes no two open threes, no two fours and no overline.

## The course

course = Course
start-course = Start the course
continue-course = Go on with the course
more-lessons = More lessons
serious-game = Serious game (your rating: { $rating })
serious-game-text = No hints, undo or analysis. The result changes your rating.
serious-ratings = Serious game · { $own } vs { $theirs }
serious-unrated = Serious game · This engine has no rating
rating-now = Your rating: { $rating }

## The opening book

openings = Openings
openings-text = The verdicts are estimates by Lian's engine, for Renju with no opening rule. A win that it has proved has a ★.
direct-openings = Direct openings
indirect-openings = Indirect openings
book-estimate = { $who } { $chance }
book-proved = { $who } wins ★
book-hold = { $count ->
        [0] no answer holds
        [one] 1 answer holds
       *[other] { $count } answers hold
    }
book-all-hold = { $count }+ answers hold
book-moves = Move { $number }, for { $color }, best first
book-hold-text = An answer holds if it leaves Black at least 45%.
book-left = Not in the book
book-ends = The book has no move here.
book-title = The opening book
book-source = Estimates of the engine
book-keep = keeping the colours
book-swap = swapping
book-declare = declaring { $count }
book-poor = By the book, { $chosen } leaves you { $chance }, and { $better } leaves you { $best }.
book-sound = { $count ->
        [one] The book knows one of your choices, and it was sound.
       *[other] The book knows { $count } of your choices, and each was sound.
    }
book-unknown = The book does not know your choices.
book-pattern = The opening is { $name }.
practise-black = Practise as Black
practise-white = Practise as White
practise-missed = Missed positions: { $count }
practice-task = Find a good move for { $color }.
practice-good = { $point } is good ({ $verdict }).
practice-missed = There is a better move
practice-weaker = { $point } gives chances away ({ $verdict }).
practice-unlisted = { $point } is not among the engine's best moves here.
practice-answer = The book plays { $point } ({ $verdict }). This position will come back.
practice-left = You have left the book
practice-left-text = Several moves are about as good here, and the book does not know { $point }. It plays { $better } ({ $verdict }).
practice-ended = The book ends here
practice-next = Next line
practice-book = See the book
find-balance = Find an even move
solving-balance = Looking for the move that leaves the game most even…
solved-no-balance = There is no quiet move to play here.
solved-balance = { $point } leaves the game most even: { $verdict }.

## Records

records = Game records
choose-game = Choose a game
no-records = Finished games will be listed here.
drop-hint = You can also drop a record on the window: SGF, PSQ, RenLib, RIF and more.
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
notice-record = Lian could not open it, for this reason:
notice-left-out-title = Some of it was left out
notice-left-out = The rest is open, and the original has not changed. This is what Lian could not read:
notice-encoding-title = The text may be wrong
notice-encoding = If names or comments look wrong, choose another encoding with the Text button.
ask-lossy = This format cannot hold everything. Save anyway?
ask-overwrite = Another program has changed this file. Replace it?
ask-overwrite-yes = Replace
ask-lossy-yes = Save anyway
text-encoding = Text: { $encoding }
choose-encoding = Text encoding
choose-encoding-text = If names or comments look wrong, choose the language that they were written in. Lian remembers it for this file.
encoding-gbk = Simplified Chinese
encoding-big5 = Traditional Chinese
encoding-shift_jis = Japanese
encoding-euc-jp = Japanese (Unix)
encoding-euc-kr = Korean
encoding-windows-1251 = Russian
encoding-koi8-r = Russian (Unix)
encoding-windows-1252 = Western European
encoding-windows-1250 = Central European
encoding-windows-1257 = Baltic
encoding-utf-8 = Unicode
notice-not-saved-title = The record was not saved
notice-not-saved = Try another folder or another format.
notice-no-open-dialog-title = No file dialog
notice-no-open-dialog = This desktop has no file dialog. Install xdg-desktop-portal or zenity, or drop the file on the window, or paste its path.
notice-no-save-dialog-title = No file dialog
notice-no-save-dialog = This desktop has no file dialog. Install xdg-desktop-portal or zenity. Your games and notes are also in the history folder, as SGF files.
review = Review
to-start = Start
to-end = End
replay-hint = Step with the arrow keys or the wheel. Click an empty point to try another move.
variation-of = Variation { $number } of { $count }
comment = Comment
players = Players
copy-in-history = A copy with your changes is kept under Game records.
cut = Delete
ask-cut = Delete this move?
ask-cut-text = Every move and comment that follows it goes too.
ask-cut-yes = Delete
play-on = Play on
play-on-text = Start a game from this position. Under which rule?
arrange = Set up a position
arrange-short = Set up
arrange-text = Click an empty point to place a stone, and a stone to remove it.
brush = Stones to place
alternate = In turn
side-to-move = To move
clear-board = Clear the board
study-position = Keep and study
ask-discard = Discard this position?
ask-discard-text = To keep it, choose Keep and study.
ask-discard-yes = Discard
did-pass = { $who } passed.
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

## The study room

study-room = Study room
simple-view = Simple view
comment-here = Your notes on this move
edit = Edit
change = Change
open-short = Open…
merge = Merge…
diagram = Diagram…
undo-edit = Undo
redo-edit = Redo
promote = Make main
move-up = Raise
move-down = Lower
turn = Turn
mirror = Mirror
tool-stone = Stone
tool-label = Label
tool-cross = Cross
tool-triangle = Triangle
tool-square = Square
tool-circle = Circle
tool-label-text = Click a point for this text, or for the next letter. Click again to remove it.
tool-shape-text = Click a point to mark it, and again to remove the mark.
library-encoding-text = A RenLib library does not say how its text is encoded. Choose the language of the computer that will open it. It has to have every character of the comments.
arrival-open = Open it
arrival-open-text =
    { $count ->
        [one] Put it on the board.
       *[other] Choose among its { $count } games.
    }
arrival-explore = Explore it
arrival-explore-text =
    { $count ->
        [one] See what it says about each position on the board.
       *[other] See which of its games reach the position on the board.
    }
arrival-merge = Merge it
arrival-merge-text = Add its lines and comments to the record on the board.
merged =
    { $count ->
        [0] The record has all those moves already.
        [one] 1 move was added.
       *[other] { $count } moves were added.
    }
not-merged = Games left out: { $count }.
notice-not-merged-title = Not all was merged
notice-not-merged = A game can be merged only if it has the same board size and the same set-up stones.
explorer = Explore
explorer-text = Open a collection of games or a library, and choose Explore it. Lian then finds this position in it, even if it is turned or mirrored.
this-record = This record
lines-here =
    { $count ->
        [0] Not in it
        [one] 1 line gets here
       *[other] { $count } lines get here
    }
games-here = { $count } of { $all } games
indexing = Sorting the games…
next-moves = Next moves
the-games = Games
close-file = Close { $name }
line-count =
    { $count ->
        [one] 1 line
       *[other] { $count } lines
    }
thread-count =
    { $count ->
        [one] 1 thread
       *[other] { $count } threads
    }
up-to-seconds = Up to { $seconds } s
up-to-minutes = Up to { $minutes } min
no-time-limit = No time limit
analyst = Engine: { $name }
notice-no-analyst-title = No other engine yet
notice-no-analyst = Add a Gomocup engine under Play the computer. It can then analyse here too.
leave-out = Leave out points
allow-all = Allow all
add-line = Add this line to the record
analysis-running = Thinking
analysis-done = Done
search-progress = { $state }: depth { $depth }, { $nodes } nodes, { $seconds } s
program-progress = { $state }: { $seconds } s a move. { $limit } { $remark }
cannot-block = This engine cannot leave out points, so it gives one line.
solver = Solve
solver-text = A win goes into the record, with a variation for every defence. The defences are marked on the board.
find-vcf = Find a win by fours (VCF)
find-vct = Find a win by threats (VCT)
find-defences = Find the defences
stop-solving = Stop
solving = Looking for a { $kind }…
solving-defences = Looking for the threat, and trying every defence…
solving-for = { $seconds } s so far
solving-for-at-most = { $seconds } s of at most { $limit }
taller-tree = Show more of the tree
lower-tree = Show less of the tree
solved-win =
    { $stones ->
        [one] { $who } wins at once at { $point }.
       *[other] { $who } wins from { $point }, within { $stones } moves.
    }
solved-lines =
    { $count ->
        [one] The proof is now a line of the record.
       *[other] The proof's { $count } lines are now in the record.
    }
solved-cut = The win is proved, but not all its lines could be listed.
solved-none = { $who } has no { $kind }. That is proved.
solved-unknown = No { $kind } was found in time. There may still be one.
solved-no-threes = { $who } has no win by fours and threes alone.
solving-quiet = Still looking for one with quiet threats…
solved-quiet-unknown = None with quiet threats was found in time.
defences-no-threat = The opponent threatens no win by fours and threes.
defences-unknown = No threat was found in time. There may still be one.
defences-threat = The threat: { $line }.
defences-holding =
    { $count ->
        [one] Only { $points } stops every win by fours and threes.
       *[other] { $count } moves stop every win by fours and threes: { $points }.
    }
defences-undecided = Not settled in time (?): { $count }.
defences-rest = All other moves lose.
defences-none = Every move loses.
search = Search
search-player = Player
search-opening = Opening: Hogetsu, I7, RIF
search-dates = Date: 2018, or 2018-04..2020
search-result = Result
any-result = Any result
games-found = Result ({ $count } found)
searching = Reading the games…
search-none = No game matches.
search-bad-date = Write a date as 2018, 2018-04 or 2018-04-15, and a period as 2018..2020.
delete-game = Delete game { $number }
ask-delete-game = Delete this game for good?
ask-delete-game-yes = Delete
notice-not-deleted-title = The game was not deleted
notice-not-deleted = Its file could not be removed:

## Battles

battle-birds = Battle the birds
tiles-for-two = Two at this computer
tile-battle = Tile battle
tile-battle-teams = Tile battle in teams
race-teams = Tile race in teams
start-battle = Start the battle
deal-again = Deal again
end-battle = End the battle
back-to-room = Back to the room
change-level = Change
choose-level = Choose a level
too-large-for-battle = Over { $most } cells: too large
with-attacks = Combos send attacks
with-teams = Two teams
team-red = Red
team-green = Green
team-wins-red = The red team wins
team-wins-green = The green team wins
add-bird = Give a free seat to a bird, from the slowest to the quickest:
bird-count = { $count ->
        [one] 1 bird
       *[other] { $count } birds
    }
handicap = Head start
handicap-none = No head start
handicap-pairs = { $count ->
        [one] 1 pair fewer
       *[other] { $count } pairs fewer
    }
someone-else = Someone else
together-text = Or help each other on one board:
together-needs-two = To share one board, pick two different devices.
device-mouse = Mouse
device-touch = Touch
device-leftkeys = W A S D
device-rightkeys = Arrows
device-gamepad = Gamepad { $number }
device-text-mouse = Click the tiles.
device-text-touch = Tap the tiles.
device-text-leftkeys = W, A, S and D move, and Space chooses.
device-text-rightkeys = The arrows move, and Enter chooses.
device-text-gamepad = The stick moves, and the lower button chooses.
attacks-text = Four quick matches in a row earn an attack. It lands after 3 seconds, unless its target earns one too and cancels it.
attack-frost = Frost
attack-tiles = Tiles
attack-mist = Mist
attack-mirror = Mirror
attack-text-frost = Freezes four tiles
attack-text-tiles = Adds two pairs
attack-text-mist = Hides six tiles
attack-text-mirror = Flips the board
your-target = Your target
battle-goal = The first to clear the board wins.
battle-how-to-attack = Match four pairs quickly to fill the dots and send an attack.
battle-how-to-aim = Your attacks go to the leader. Press a name to aim at someone else.
battle-watching = Press a name to see that board here.
battle-incoming = { $who } has sent { $attack }! Fill your four dots to cancel it.
battle-firecracker = A firecracker went off, so more tiles are coming! Fill your four dots to cancel them.
battle-sent = You sent { $attack } to { $who }!
battle-was-cancelled = { $who } cancelled your { $attack }.
battle-nearly-done = { $who } is nearly done, with { $count } to go. Hurry!
together-reminder = First player: { $first } Second player, in blue: { $second }
battle-cancelled = You cancelled { $attack } from { $who }!
battle-hit-frost = { $attack } from { $who }: match a tile beside the ice to melt it.
battle-hit-tiles = { $attack } from { $who }: you have more pairs to clear.
battle-hit-mist = { $attack } from { $who }: it lifts in 5 seconds. Choose a tile to peek.
battle-hit-mirror = { $attack } from { $who }: left and right have changed places.
battle-hit-reshuffled = { $attack } from { $who }. Your tiles were reshuffled, so that they can be cleared.
battle-stuck = No move is left. The tiles are reshuffled in 3 seconds.
battle-time-up = Time is up, so the fewest pairs left win.
battle-walkover = The others have left.
battle-gave-up = Gave up
battle-waiting = Ready to play?
battle-waiting-text = The tiles are dealt when every player is ready.
battle-empty-team = A team has no player
battle-empty-team-text = Press your team's name to change sides, or add a bird.
battle-held = Waiting for the others
battle-held-text = The host has restarted. The battle goes on when everyone is back.
bird-warned = Uh-oh, here it comes.
bird-cancelled = Not this time!
bird-hit-frost = Brr! My poor feet.
bird-hit-tiles = More tiles? I had just tidied up!
bird-hit-mist = I cannot see a thing!
bird-hit-mirror = Wait, which way is left?
bird-1-text = Sparrow pecks about slowly, and often picks the wrong tile.
bird-1-hello = Two of the same, right?
bird-1-attack = Oh! Did I do that?
bird-1-happy = I won? I won!
bird-1-beaten = I was nearly there. Nearly.
bird-2-text = Swallow darts at the first pair that it sees, and misses more than any.
bird-2-hello = Quick game? I am in a hurry.
bird-2-attack = Catch!
bird-2-happy = Too quick for you!
bird-2-beaten = More haste, less speed.
bird-3-text = Magpie collects pairs briskly, until something shiny catches its eye.
bird-3-hello = So many shiny tiles!
bird-3-attack = A present for you.
bird-3-happy = One more for my collection.
bird-3-beaten = You took all the best ones!
bird-4-text = Kingfisher waits a long time, and then takes a whole run of pairs.
bird-4-hello = I wait, and then I dive.
bird-4-attack = Splash!
bird-4-happy = Worth the wait.
bird-4-beaten = That one got away.
bird-5-text = Heron keeps an even pace, and hardly ever stops or slips.
bird-5-hello = One pair at a time.
bird-5-attack = All in good time.
bird-5-happy = Steady wins.
bird-5-beaten = I stood still too long.
bird-6-text = Crane is quick and tidy, and attacks often.
bird-6-hello = Let us make it a fine battle.
bird-6-attack = With my compliments.
bird-6-happy = A graceful finish, I think.
bird-6-beaten = Gracefully done. I bow.
bird-7-text = Eagle sees pairs from far away, and seldom lets a combo end.
bird-7-hello = I see the whole board.
bird-7-attack = Look up!
bird-7-happy = Nothing escapes me.
bird-7-beaten = Your eyes are sharper than mine.
bird-8-text = Phoenix clears Beginner in about a minute, and almost never slips.
bird-8-hello = Few come this far.
bird-8-attack = Feel the wind of my wings.
bird-8-happy = Rise, and try again.
bird-8-beaten = Ashes… I shall be back.
figure-battles = Battles finished
figure-battleswon = Battles won
figure-attackscancelled = Attacks cancelled
figure-quickestbeaten = Quickest bird beaten
goal-battleswon = { $goal ->
        [one] Win a battle
       *[other] Win { $goal } battles
    }
goal-attackscancelled = Cancel { $goal } attacks
goal-quickestbeaten = Beat bird { $goal } in a battle, with no head start
goal-networkwins = Win at Gomoku over the network
achievement-battle-1 = First Feather
achievement-battle-25 = Top of the Pecking Order
achievement-cancels = Not This Time
achievement-outfly-4 = Quicker than a Kingfisher
achievement-outfly-8 = Outflying the Phoenix
achievement-network-win = A Friend from Afar

## Network play

online = Play together
guest = Guest
be-host = Be the host
host = Host on this computer
host-text = Others on your network will find you in their list.
host-anyone = Also let in guests from the internet
on-this-network = On this network
looking = Looking for hosts on your network…
cannot-look = This network cannot be searched. Type the host's address below.
address = Address
address-text = Such as club.example, 192.168.1.20:5577 or wss://club.example
connect = Connect
connecting = Connecting…
connecting-text = Waiting for { $server } to answer.
returning-text = Returning to your room at { $server }. If the host has gone for good, cancel.
your-server = You are the host
hosting-at = Others see you as { $name }. If they do not, they can type { $address }
hosting-also-at = If that fails, this computer also has: { $addresses }
room-not-saved = The host cannot save this room right now. If the host restarts, moves may be lost.
disconnect = Disconnect
stop-hosting = Stop hosting
ask-stop-hosting = Stop hosting?
ask-stop-hosting-text = Every room on this computer closes, with any game in it. The members and the tournaments, with their games, are kept.
ask-stop-hosting-yes = Stop
rooms = Rooms
no-rooms = No room is listed yet. Open one, or type a private room's code.
room-code = Code
join = Join
watch = Watch
new-room = A new room
usual-room-name = { $name }'s room
race = Tile race
private = Private, by code only
create = Open the room
use-rules = Use these rules
waiting-for-opponent = Waiting for someone to join
invite-listed = Your room is on this host's list. Its code is { $code }.
invite-private = Give your guests the code { $code }.
name-you = { $name } (you)
name-away = { $name } (away)
name-left = { $name } (left)
draw-count = Draws: { $count }
prompt-wait = Please wait.
refused-not-your-turn = It is not your turn.
reconnecting = Reconnecting…
reconnecting-text = The host does not answer, and Lian keeps trying. Check your network. If the host has gone for good, leave.
asks-undo = { $who } asks to undo
asks-undo-text = That takes back their last move, and any since.
rematch = Rematch
ready = I am ready
is-ready = ready
is-not-ready = not ready
waiting-for-others = Waiting for the others
leave = Leave
ask-leave = Leave the game?
ask-leave-text = Leaving before it is over is a loss.
ask-leave-yes = Leave
pairs-to-go = { $count } left
say = Send
not-while-online = Leave the room first, and then open the file.
log-said = { $who }: “{ $text }”
room-log = Moves and chat
log-joined = { $who } joined.
log-watches = { $who } is watching.
log-left = { $who } left.
log-dropped = { $who } lost the connection.
log-returned = { $who } is back.
log-ready = { $who } is ready.
log-started = The game has started.
log-restarted = The server was restarted.
log-placed = { $who } played { $point }.
log-offered = { $who } offered { $point }.
log-picked = { $who } kept { $point }.
log-asked-undo = { $who } asked to undo.
log-declined-undo = { $who } declined the undo.
log-undone = { $who } allowed the undo.
log-reshuffled = { $who } had no move, and was reshuffled.
log-won = { $who } has won.
net-bad-text = That name or message is empty, or too long for this server.
net-bad-address-title = That is not an address
net-bad-address = Type a name or an IP address, with a port after a colon if the host has another than 5577.
net-unreachable-title = Nobody there
net-unreachable = Check the address, that the host is running, and that no firewall is in the way.
net-not-lian-title = Not a Lian server
net-not-lian = Something answers there, but not as Lian does. Check the address and the port.
net-insecure-title = No secure connection
net-insecure = The server's certificate is not trusted, or it does not use wss://. Ask whoever runs it.
net-lost-title = The connection was lost
net-lost = Check your network and that the host is still running, then connect again.
net-version-title = Another version
net-version = This host runs a version of Lian that cannot play with yours. Update the older one.
net-no-room-title = No such room
net-no-room = No room here has that code, or it has closed. Check the code, and that this is the right host.
net-room-full-title = The room is full
net-room-full = Every seat is taken, or a battle is under way. Watch instead, or open another room.
net-server-full-title = The server is full
net-server-full = Try again in a little while.
net-no-seat-title = Your seat is gone
net-no-seat = You were away too long, or the room has closed. You can join or open another.
net-guesses-title = Too many wrong codes
net-guesses = Wait a few seconds, check the code, and try again.
net-many-rooms-title = Too many rooms are waiting
net-many-rooms = Join one of the rooms that are open, or try again in a minute.
net-replaced-title = Playing elsewhere
net-replaced = Another copy of Lian has taken your seat. Play on there.
net-host-gone-title = The host has gone
net-host-gone = The host has stopped, and its rooms are closed. Pick another host, or be one.
net-refused-title = The server refused
net-refused = It gave this reason:
net-cannot-host-title = Hosting failed
net-cannot-host = The system does not let Lian accept connections. Check your firewall, or let someone else host.
net-hosting-unsaved-title = Hosted games are not saved
net-hosting-unsaved = You can host, but the games on your server will be lost if Lian stops.

## The club

back-to-club = Back to the club
usual-organiser-name = Organiser
members = Members
tournaments = Tournaments
you-visit = You are a visitor. To become a member, disconnect and type your name.
who-is-here = Here ({ $count }): { $names }
name-visitor = { $name } (visitor)
room-waiting = Waiting
room-playing = Playing
room-finished = Finished
rated = Rated
unrated = Not rated
rated-switch = Counts for the ratings
seconds-a-move = { $seconds } s a move
from-position = To start from a position, type or paste its moves, such as h8 i9 j8.
any-opponent = Any opponent
any-opponent-text = If someone is already waiting, you see their rules before you start.
find-opponent = Find one
challenge-member = Challenge
challenges-you = { $name } challenges you
seeks-opponent = { $name } wants an opponent
take-your-seat = Take your seat
sit-down = Play
waiting-for-challenged = Waiting for an opponent
both-ready = Starts when both are ready
is-not-here = not here yet
wins-by-forfeit = { $who } wins, since the opponent did not come
seat-kept = { $who } is away. The seat is kept for { $time }.
dismissed-declined = Your challenge was declined.
dismissed-resultentered = The organiser has entered the result of this board.
chat-aside = During the game, only spectators read this.
log-said-aside = { $who }, to the spectators: “{ $text }”
move-of = Move { $number } of { $count }
stepped-back = You are looking at an earlier position.
back-to-live = To the latest move
my-page = My page
order-here = Who is here
no-members = No member has such a name.
member-count = { $count ->
    [one] One member
   *[other] { $count } members
}
player-count = { $count ->
    [one] One player
   *[other] { $count } players
}
is-here = here
is-organiser = organiser
is-muted = muted
is-removed = removed
has-no-computer = no computer
add-member = Add by name
add-member-text = For a player with no computer, whose games are played on a wooden board.
club-closed = Closed to newcomers
back-up = Back up
backed-up = The club is backed up to { $file }.
rename-member = Rename
rename-member-text = The member keeps their games and ratings.
let-back-in = Let back in
mute = Mute
unmute = Let speak
restore-member = Restore
ask-remove-member = Remove this member?
ask-remove-member-text = { $name } is sent away, and withdrawn from every tournament. The games stay, and you can restore the member later.
ask-remove-member-yes = Remove
enter-invitation = I have a code
enter-invitation-text = Type the code that the organiser has given you. You are then that member again.
claim-organiser = I am the organiser
claim-organiser-text = Paste the key from the server's file organiser.key.
no-rating = No rated game yet
provisional-text = A question mark means that too few games have been played to be sure.
club-games = Explore the games
club-games-file = Club games
no-club-games = No game has been played here yet.
fetching-games = Fetching the games…
newest-games = These are the newest { $count } games. A member's page leads to older ones.
ask-new-address = Is this your club?
ask-new-address-text = The computer at { $address } says that it is a club of yours, which had another address last time. Go on only if you expect that, because it gets the key with which you are known there.
ask-new-address-yes = It is my club
ask-invitation = You cannot come in
ask-invitation-nametaken = A member of this club has your name. Type another. If that member is you, on a new computer, ask the organiser for a code.
ask-invitation-clubclosed = This club is closed to newcomers. If you are a member on a new computer, ask the organiser for a code.
ask-invitation-badinvitation = That code is wrong, has been used, or is more than a week old.
ask-invitation-yes = I have a code
denied-nametaken = A member has that name, or one that looks like it.
denied-badkey = That is not the organiser's key.
denied-badposition = The game is already over in that position.
denied-muted = The organiser has muted you.
denied-membersonly = That is only for members.
denied-organiseronly = Only the organiser can do that.
denied-nothere = That member is no longer here.
denied-tournamentfull = The tournament is full.
denied-entriesclosed = It is too late to enter this tournament.
denied-toofewplayers = A round needs two players.
denied-roundunfinished = A game of this round has no result yet.
net-invitation-title = A code for this member
net-invitation = They connect, choose “I have a code” and type it. It works once, within a week.
net-removed-title = You have been removed
net-removed = The organiser has removed you from this club, and can restore you.
net-host-name-taken-title = That name is taken
net-host-name-taken = Another member of the club on this computer has your name. Type another, and host again.
net-no-pairing-title = No pairing is left
net-no-pairing = Two players would have to meet again. Enter more players, or end the tournament under Tie-breaks.
net-not-saved-title = The club cannot be saved
net-not-saved = Nothing was changed. The host's disk may be full.
net-no-backup-title = No backup was made
net-no-backup = Choose a new file name, in a folder that you can write to.
net-no-browser-title = No browser opened
net-no-browser = Type this address into a browser:
net-bad-moves-title = Those moves cannot be read
net-bad-moves = Type points such as h8 i9 j8, or leave the field empty.

## Tournaments

no-tournaments = The organiser has made no tournament yet.
new-tournament = New tournament
create-tournament = Make it
usual-tournament-name = Club evening, { $day }
tournament-name = Name
tournament-system = Pairing
tournament-game = Game
tournament-points = Points
system-swiss = Swiss
system-roundrobin = Round robin
system-text-swiss = Players with equal scores meet. Others can enter until half the rounds are played.
system-text-roundrobin = Everyone meets everyone, for up to 32 players. Entries close with the first round.
round-count = { $count ->
    [one] One round
   *[other] { $count } rounds
}
open-for-entries = Open for entries
round-of = Round { $round } of { $length }
round-number = Round { $round }
tournament-board = Board { $board }
round-and-board = Round { $round }, board { $board }
bye = Bye
standings = Standings
no-entries = Nobody has entered yet.
before-rounds = When the organiser starts a round, everyone who has entered is taken to their board.
before-rounds-organiser = Members can enter by themselves, or you enter them under Players. Then start the first round.
enter-tournament = Enter
withdraw = Withdraw
entries = Players
enter-everyone = Enter everyone here
start-round = Start round { $round }
ask-start-round = Start the round?
ask-start-round-text = { $count } players are paired, and taken to their boards.
ask-start-round-yes = Start
ask-take-seat = Your round has started
ask-take-seat-yes = Take my seat
enter-result = Result
result-wins = { $name } wins
result-draw = A draw
result-absent = { $name } did not come
result-neither = Neither came
result-text = You can correct a result at any time. The ratings follow.
result-stops-game = This game is being played now. A result by hand stops it.
projector-wall = Wall for a projector
print-and-export = Print and export
copy-link = Copy the link
link-copied = Copied. Anyone who has the link can read the names.
tie-breaks = Tie-breaks
tie-breaks-text = They are tried from the top. A bye is one point, and adds nothing to a tie-break.
tie-break-up = Move up
tie-break-buchholz = Buchholz
tie-break-medianbuchholz = Median Buchholz
tie-break-sonnebornberger = Sonneborn-Berger
tie-break-direct = Direct result
tie-break-wins = Wins
tie-break-text-buchholz = The sum of the opponents' points
tie-break-text-medianbuchholz = The same without the highest and the lowest
tie-break-text-sonnebornberger = The points of beaten opponents, and half of those drawn with
tie-break-text-direct = The games among the tied players, if they have all met
tie-break-text-wins = The number of games won
short-tie-break-buchholz = Buchholz
short-tie-break-medianbuchholz = Median
short-tie-break-sonnebornberger = S-B
short-tie-break-direct = Direct
short-tie-break-wins = Wins
end-tournament = End the tournament early
ask-end-tournament = End the tournament early?
ask-end-tournament-text = The present round becomes the last. This cannot be undone.
ask-end-tournament-yes = End it

## The class board

class-board = Class board
you-teach = The class sees your board
you-teach-text = Play here, or open any record or puzzle from the menu. Your moves and marks are shown on every screen.
pupil-count = { $count ->
    [one] One pupil
   *[other] { $count } pupils
}
no-pupils = No pupil has joined yet.
ask-everyone = Ask everyone
hand-move = Ask one
answer-count = { $count } of { $pupils } have answered
show-answers = Show the answers
pupil-moves = { $name } has the move
take-move-back = Go on
to-class = Class
class-to-move = { $color } to move.
follow-teacher = Follow the teacher
your-answer = Where would you play?
answered = You have answered
answered-text = Click another point to change your mind.
lesson-over = The teacher has left
lesson-over-text = You can play on from this position, or leave.
play-from-here = Play from here

## Joining from a phone. The guest page also uses many of the messages above.

join-by-phone = Join from a phone
join-by-phone-at = To join from a phone, scan this or open { $link }
join-by-phone-short = Scan this with a phone to join. Nothing needs installing.
join-by-phone-text = Scan the code with a phone's camera, or type the link into a browser. The phone must be on the host's network, unless the host is on the internet.
guest-link-copied = The link is copied.
show-qr-code = Show the QR code
knock = { $name } asks to come back in
knock-elsewhere = { $name } asks to come back in. Answer under Play together.
knock-text = Their screen shows the number { $number }. If it is really them, let them in.
knock-here = { $name } is connected already, and would be sent away.
let-in = Let them in
page-welcome = Type your name to join.
page-connecting = Connecting…
page-down = No connection to the host. Trying again…
page-name-taken = A member of this club has that name. Type another, unless that member is you.
page-closed = This club is closed to newcomers. If you are a member, type the name that you have here.
page-knock = That is me: ask the organiser
page-knocked = Show the organiser this number, and they can let you in.
page-not-let-in = The organiser has not let you in. Ask them, or type another name.
page-no-member = No member of this club has that name.
page-elsewhere = You are playing in another tab, or on another device.
page-play-here = Play here
page-try-again = Try again
page-hello = Hello, { $name }
page-sound = Sound
page-aim = Tap a point to aim, and then confirm.
page-confirm-place = Play { $point }
page-confirm-offer = Offer { $point }
page-confirm-pick = Keep { $point }
page-confirm-answer = Answer { $point }
page-offers = { $marked } of { $total } are offered. White keeps one, and no two may give the same shape.
page-forbidden = The crossed points are forbidden to Black.
page-same-shape = That gives the same shape as a point that you have offered.
page-change-answer = You can still change your mind.
page-empty = empty
page-last = latest move
page-offered = offered
page-is-forbidden = forbidden
page-mark = marked { $label }
page-wall = Wall
page-cell = { $content }, row { $row }, column { $column }
page-no-line = No line with two turns or fewer joins those tiles.
page-matched = Matched. { $count } to go.
page-charge = { $count } of { $full } matches for { $attack }
page-add-bird = Add a computer player, from the slowest to the quickest:
page-remove-bird = Remove { $name }
page-team = Team of { $name }
page-handicap = Head start of { $name }
page-handicap-small = Small head start
page-handicap-medium = Medium head start
page-handicap-large = Large head start
page-message = Your message
page-entered = You have entered. When a round starts, this page takes you to your board.
page-open = Open
page-ask-pass = Pass?
page-ask-pass-text = You place no stone this turn.
page-how-to-match = Tap two equal tiles that a line with two turns or fewer joins.
page-foul-loses = A stone there loses the game at once.
page-wants-rematch = { $who } wants a rematch.
page-asked-undo = You have asked to undo
page-leave-this-game = If you go now, you lose the game that you are playing.
page-ask-withdraw = Withdraw from the tournament?
page-ask-withdraw-text = You are left out of the next rounds.
page-withdrawn = { $name } (withdrawn)
page-bye = No game this round, and one point
page-your-team = You are in the { $team } team.
page-swipe = Swipe the board to see the rest.
page-rules = Rules
page-invite = Give your guests the code { $code }, or the link { $link }
page-other-person = Not you?
page-ask-other-person = Join as someone else?
page-ask-other-person-text = This browser forgets { $name }, who then needs the organiser to get back in.
page-ask-other-person-yes = Change the name
page-five-in-a-row = Five in a row: { $rules }
page-watching = You are watching.
page-face = { $face ->
        [lantern] Lantern
        [panda] Panda
        [teapot] Teapot
        [goldfish] Goldfish
        [fan] Fan
        [ingot] Gold ingot
        [bamboo] Bamboo
        [kite] Kite
        [peach] Peach
        [tanghulu] Candied haws
        [steamer] Steamer
        [pagoda] Pagoda
        [gourd] Gourd
        [vase] Vase
        [crab] Crab
        [rabbit-lamp] Rabbit lamp
        [zongzi] Zongzi
        [cloth-tiger] Cloth tiger
        [umbrella] Umbrella
        [knot] Knot
        [dumpling] Dumpling
        [aubergine] Aubergine
        [junk] Sailing boat
        [lotus] Lotus
        [chilli] Chilli
        [ding] Bronze cauldron
        [ginkgo] Ginkgo leaf
        [noodles] Noodles
        [red-envelope] Red envelope
        [pipa] Pipa
        [crane] Crane
        [cabbage] Cabbage
        [lion] Lion
        [plum-branch] Plum branch
        [opera-mask] Opera mask
        [mooncake] Mooncake
        [jade] Jade
        [drum] Drum
        [shuttlecock] Shuttlecock
        [roast-duck] Roast duck
        [moon-bridge] Moon bridge
        [thermos] Flask
        [persimmon] Persimmon
        [brush] Brush
        [hotpot] Hotpot
        [bird-cage] Birdcage
        [spring-rolls] Spring rolls
        [tangyuan] Tangyuan
       *[other] { $face }
    }

## Tutorials

tutorial = Tutorial
skip-tutorial = Skip the tutorial
lesson-number = Lesson { $number } of { $count }
next-lesson = Next lesson
lesson-finish = Finish
lesson-done = Well done
lesson-failed = Not this time
lesson-failed-text = Nothing is lost. Try again.
lesson-tiles-1 = Find a pair
lesson-tiles-1-text = Click a tile, and then the other one with the same picture. Clear both pairs.
lesson-tiles-1-done = A pair goes when a line can join it over empty cells.
lesson-tiles-2 = Turn a corner
lesson-tiles-2-text = The line may turn, once or twice. It never runs at a slant.
lesson-tiles-2-done = Two turns are the limit. With three, the pair stays.
lesson-tiles-3 = Go round the outside
lesson-tiles-3-text = Walls and other tiles block the line, but it may run just outside the board.
lesson-tiles-3-done = Tiles along the same edge can always be joined.
lesson-tiles-4 = Make room
lesson-tiles-4-text = Some pairs are blocked at first. Take the free ones, and the others open up.
lesson-tiles-4-done = That is the whole game. Real levels add a clock, and quick matches score more.
lesson-gomoku-1 = Five in a row
lesson-gomoku-1-text = You are Black. Click where two lines cross to place a stone. Make five in a row.
lesson-gomoku-1-done = Rows count across, down and along both diagonals.
lesson-gomoku-1-wrong = That is not five. Your four lies on a diagonal: play at its open end.
lesson-gomoku-2 = Block a four
lesson-gomoku-2-text = White needs just one more stone for five. Take that point first.
lesson-gomoku-2-done = Look at your opponent's rows before every move. Gaps are easy to miss.
lesson-gomoku-2-wrong = White makes five. Its four has a gap in it: play in the gap.
lesson-gomoku-3 = The open four
lesson-gomoku-3-text = Your three is open at both ends. Make it four, and White can block only one end. Then finish.
lesson-gomoku-3-done = So block your opponent's open three at once.
lesson-gomoku-3-wrong = That gives White time to defend. Play right beside your three, and then at the end that White leaves open.
lesson-gomoku-4 = Two threats at once
lesson-gomoku-4-text = Find the point that makes two open threes with one stone, where your row and your column meet. Then win. This is Gomoku: under Renju rules, such a double three is forbidden to Black.
lesson-gomoku-4-wrong = That gives White time to defend. Make both threes with one stone. White can block only one, so make the other an open four.
lesson-gomoku-4-done = Games are won like this. In Renju, Black must use a four and a three instead.

## Help. Each line of a `-text` is a paragraph.

help-tiles-1 = A straight line
help-tiles-2 = One turn
help-tiles-3 = Two turns, round the outside
help-tiles-4 = Blocked
help-tiles-text =
    Click two tiles with the same picture. They vanish if a line with at most two turns joins them over empty cells. The line may run round the outside of the board.
    A pair scores 10. Match again within three seconds for a combo, worth up to 50 a pair. Each second left at the end adds 5.
    Every deal and shuffle can be cleared. If you leave yourself no move, the tiles are shuffled, which costs a heart.
    In a campaign, a level gives one star for clearing it, one for using no hint or shuffle, and one for being quick. In the classic game, clear Beginner, Intermediate and Advanced in turn.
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
help-keys-text = Everything works with a mouse, a finger, the keyboard or a gamepad. Press any key, and the buttons show their keys.
help-keys-arrows = Move over the board, between buttons, or along a slider
help-keys-confirm = Choose a tile, place a stone, or press the framed button
help-keys-light = Light up every tile like the one under the cursor, as a right click does
help-keys-zoom = Zoom a large board, as the wheel does. The arrows or a middle drag pan it
help-keys-tab = Go to the next or the previous control, the board included
help-keys-escape = Go back, cancel, or pause
help-keys-undo = Undo and redo in Gomoku
help-keys-replay = Step through a record, and choose among its variations
help-keys-gamepad = On a gamepad: choose, go back, light up, hint, previous and next control
help-keys-records = Open a record, paste one, or copy the position

## The menu, and teaching on the board

more = More
play-level = Play level { $number }: { $level }
play-against = Play against { $name }
campaign-note = A journey of { $count } levels, with stars to earn.
daily-note = One board a day, the same for everyone.
endless-note = Ever harder boards, on one clock.
classic-note = Time limit: { $time }
computer-note = Eight opponents, from Sparrow to Phoenix.
puzzles-note = Find the win or the defence, and earn a rating.
records-note = Replay and review your games, or any file.
guide-0 = Click two tiles that are alike. A clear line must join them.
guide-1 = The line may turn a corner.
guide-2 = It may turn twice, and run round the outside.
guide-done = A line may turn at most twice. Match quickly for a combo!
praise-1 = Good!
praise-2 = Great!
praise-3 = Superb!
praise-4 = Dazzling!
praise-5 = Legendary!
star-cleared = Clear the board
star-unaided = No hint or shuffle
star-quick = At least { $time } left
star-no-life = Keep all your hearts
star-untimed = Take your time
pairs-were-left =
    { $count ->
        [one] Just one pair to go!
       *[other] { $count } pairs to go.
    }
finish-chapter = Finish the chapter
chapter-finished = { $name }: finished!
campaign-finished = The end of { $name }
travel-on = Travel on

## What the opponents say

mood-calm = Let me see what you do.
mood-calm-1 = What will you do about that?
mood-calm-2 = Take your time.
mood-calm-3 = There. Over to you.
mood-thinking = Hmm…
mood-alarmed = Uh-oh, a four!
mood-pleased = Oh? You have missed something.
mood-drawn = Well matched.
beaten = ✓ Beaten
first-win = You have beaten { $name }!
challenge = Challenge { $name }
see-the-board = See the board
opponent-1-hello = Five in a row, right?
opponent-1-happy = I won? I won!
opponent-1-beaten = Oh, that was a row?
opponent-2-hello = Quick game? I am in a hurry.
opponent-2-happy = Too quick for you!
opponent-2-beaten = You slipped through the gap!
opponent-3-hello = I do love a shiny fork.
opponent-3-happy = One more for my collection.
opponent-3-beaten = You stole my trick!
opponent-4-hello = I wait, and then I dive.
opponent-4-happy = Splash. Got you.
opponent-4-beaten = That one got away.
opponent-5-hello = Good shape needs no haste.
opponent-5-happy = Patience pays.
opponent-5-beaten = I stood still too long.
opponent-6-hello = Let us make it a fine game.
opponent-6-happy = One loose move was enough.
opponent-6-beaten = Gracefully done. I bow.
opponent-7-hello = I see the whole board.
opponent-7-happy = I saw it ten moves ago.
opponent-7-beaten = You saw further than I did.
opponent-8-hello = Few come this far.
opponent-8-happy = Rise, and try again.
opponent-8-beaten = Ashes… I shall be back.

## Achievements, rewards and figures

achievements = Achievements
rewards = Rewards
trophies = Trophies
trophies-text = Clear every daily board of a month to win its trophy.
rewards-back = Tile backs
rewards-table = Tables
rewards-stones = Gomoku stones
rewards-spark = Sparks
use-reward = Use it
reward-in-use = In use
reward-porcelain = Porcelain tile backs
reward-lacquer = Lacquer tile backs
reward-cloisonne = Enamel tile backs
reward-dragon = Dragon tile backs
reward-indigo = Indigo cloth
reward-pond = Koi pond
reward-brocade = Silk brocade
reward-stars = Night sky
reward-jade = Jade stones
reward-agate = Agate stones
reward-pearl = Pearl stones
goal-fullmonths = Clear every daily board of a month
achievement-month = Month by Month
figures = Statistics
achievement-earned = Achievement: { $name }
achievements-earned = You have earned { $count } of them.
reward-earned = Your stars have earned a reward!
rewards-text =
    { $stars ->
        [one] You have 1 star. Press a reward to use it, and again to put it away.
       *[other] You have { $stars } stars. Press a reward to use it, and again to put it away.
    }
next-reward = { $count } ★ more for a reward: { $name }
reward-blossom = Plum blossom
reward-leaf = Tea leaves
reward-snow = Snowflakes
reward-coin = Old coins
reward-butterfly = Butterflies
reward-carp = Carp
figure-pairs = Pairs matched
figure-boards = Boards cleared
figure-longestcombo = Longest combo
figure-bestscore = Best score
figure-stars = Stars
figure-dailies = Daily boards
figure-longeststreak = Most days in a row
figure-endlessboard = Furthest in Endless
figure-gomokugames = Games finished
figure-computerwins = Wins against the computer
figure-strongestbeaten = Highest level beaten
figure-puzzles = Puzzles solved
goal-boards = { $goal ->
        [1] Clear a board
       *[other] Clear { $goal } boards
    }
goal-pairs = Match { $goal } pairs
goal-longestcombo = Make a combo of { $goal }
goal-stars = Earn { $goal } stars
goal-chapters = { $goal ->
        [1] Finish a chapter
       *[other] Finish { $goal } chapters
    }
goal-campaigns = { $goal ->
        [1] Finish a campaign
       *[other] Finish { $goal } campaigns
    }
goal-classicwon = Clear Advanced
goal-largestboard = Clear a board of { $goal } tiles
goal-dailies = Clear a daily board
goal-longeststreak = Clear { $goal } daily boards in a row
goal-endlessboard = Reach board { $goal } in Endless
goal-ice = Melt the ice on { $goal } tiles
goal-crates = Break { $goal } crates
goal-gifts = Unwrap { $goal } gifts
goal-gomokugames = { $goal ->
        [1] Finish a game of Gomoku
       *[other] Finish { $goal } games of Gomoku
    }
goal-renjuwins = Beat the computer at Renju
goal-strongestbeaten = { $goal ->
        [1] Beat the computer
       *[other] Beat the computer at level { $goal }
    }
goal-puzzles = Solve { $goal } puzzles
achievement-first-board = First Step
achievement-boards-25 = Regular
achievement-boards-200 = Old Hand
achievement-pairs-1000 = A Thousand Pairs
achievement-pairs-10000 = Ten Thousand Things
achievement-combo-10 = In Step
achievement-combo-25 = In Full Flow
achievement-combo-50 = In One Breath
achievement-stars-30 = Stargazer
achievement-stars-144 = Constellation
achievement-stars-288 = Milky Way
achievement-chapter = On the Road
achievement-campaign-1 = Journey's End
achievement-campaign-2 = There and Back
achievement-classic = Classic
achievement-large-board = Great Wall
achievement-daily = Good Morning
achievement-streak-7 = A Whole Week
achievement-streak-30 = Full Moon
achievement-endless-6 = Second Wind
achievement-endless-15 = No End in Sight
achievement-ice = Spring Thaw
achievement-crates = Firewood
achievement-gifts = Many Happy Returns
achievement-gomoku-1 = First Game
achievement-gomoku-50 = Club Player
achievement-renju = String of Pearls
achievement-beat-1 = Fledgling
achievement-beat-4 = Quick as a Kingfisher
achievement-beat-8 = Above the Phoenix
achievement-puzzles-10 = Sharp Eye
achievement-puzzles-100 = Reader of Stones
