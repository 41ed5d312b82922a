## Everywhere

window-title = 连 Lian
tagline = 一方茶桌，两种经典
back = 返回
cancel = 取消
ok = 好的
menu = 菜单
play = 开始游戏
previous = 上一页
next = 下一页
help = 帮助
settings = 设置
about = 关于
quit = 退出

## Settings

language = 语言
language-system = 跟随系统
music = 音乐
effects = 音效
pause-on-focus-loss = 窗口失去焦点时暂停连连看
show-move-numbers = 在棋子上显示手数
data-folder = 设置、成绩和存档保存在 { $folder }

## Notices

notice-damaged-title = 文件已损坏
notice-damaged = 有一个文件无法读取，这部分内容将重新开始。原文件没有删除，已改名保留。
notice-newer-title = 文件来自更新的版本
notice-newer = 该文件将保持原样，因此这部分的改动不会保存。请更新游戏后再使用。
notice-unreadable-title = 无法读取文件
notice-unreadable = 该文件将保持原样，因此这部分的改动不会保存。请检查文件权限后重新启动。
notice-unwritable-title = 无法保存
notice-unwritable = 可以继续游戏，程序会不断重试。请腾出磁盘空间、开放文件夹的写入权限，或用 --data-dir 指定其他文件夹。
notice-content-title = 模组有问题
notice-content = 已改用该文件的内置版本。
notice-font-title = 缺少中文字体
notice-font = 请安装 Noto Sans CJK SC（Debian 和 Ubuntu 上的软件包为 fonts-noto-cjk），然后重新启动。

## About

about-version = 版本 { $version }
about-licence = 自由软件
about-licence-text = 本游戏的代码、美术、音乐和关卡均为项目原创，可任选 MIT 或 Apache 2.0 许可证使用。
about-faces = 牌面图案
about-faces-text = 来自 Twemoji，© Twitter, Inc. 及其他贡献者，依据知识共享署名 4.0 许可协议（CC-BY 4.0）使用。
about-built = 技术支持
about-built-text = Rust、Bevy 引擎、Kira 与 bevy_kira_audio（声音）、resvg（绘图）和 Fluent（多语言）。文字使用系统字体。

## Lianliankan

tiles = 连连看
tiles-blurb = 在时间用完之前，把成对的牌全部消除。
beginner = 初级
intermediate = 中级
advanced = 高级
custom = 自定义关卡
continue-tiles = 继续：{ $level }，{ $score } 分
level-of = 第 { $number } 关，共 { $count } 关
score = 得分
combo = { $count } 连击
lives = 生命
pairs-left = 剩余对数
best = 最高分
hint = 提示
shuffle = 洗牌
pause = 暂停
resume = 继续游戏
restart = 重来
stop = 结束
paused = 已暂停
paused-text = 计时已停止，牌面已盖上。
lost-life = 已无牌可消，扣除一条生命并重新洗牌。
no-path = 这两张牌无法用不超过两个拐角的线连起来。
no-hints = 本关的提示已经用完。
no-shuffles = 本关的洗牌次数已经用完。
no-useful-shuffle = 剩下的牌被墙隔开，洗牌也无济于事，本次不计次数。
tiles-save-protected = 在这里消除第一对之前，原来的存档仍会保留。
ask-restart = 重玩本关？
ask-restart-text = 将重新发牌并重新计时，本关已得的分数作废。
ask-restart-yes = 重来
ask-stop = 结束本局？
ask-stop-text = 本局到此结束，得分计入排行榜。如果想稍后继续，请改选“菜单”。
ask-stop-yes = 结束
ask-new-run = 开始新游戏？
ask-new-run-text = 尚未完成的那一局将被替换。
ask-new-run-yes = 开始
cleared = 过关
cleared-text = 全部消除，漂亮！
next-level = 下一关：{ $level }
time-bonus = 时间奖励
won = 恭喜通关！
won-text = 眼明手快，连最难的一关也不在话下。太厉害了！
out-of-time = 时间到
out-of-time-text = 时间已经用完，牌还没有消完。
out-of-moves = 无牌可消
out-of-moves-text = 已经没有能连上的牌，也没有生命可用来洗牌了。
walled-in = 无牌可消
walled-in-text = 剩下的牌被墙隔开，怎么洗牌都连不上。
stopped = 本局结束
stopped-text = 感谢游玩。
play-again = 再玩一次
new-record = 新纪录！
ranked = 名列排行榜第 { $rank } 位
your-name = 你的名字
leaderboard = 排行榜
classic-run = 经典三关
no-scores = 还没有成绩，第一个成绩就是纪录。
anonymous = 无名氏
column-rank = 名次
column-name = 名字
column-result = 进度
column-date = 日期
result-cleared = 通关
result-unfinished = 未通关

## Gomoku: setting up

gomoku = 五子棋
gomoku-blurb = 两人同机对弈，五子连珠即获胜。
play-gomoku = 开始：{ $rules }
continue-gomoku = 继续：{ $rule }，第 { $number } 手
new-sized = 新局 { $size } × { $size }
gomoku-setup = 选择规则
start = 开始对局
presets = 预设
preset-casual = 休闲
preset-renju = 简易连珠
preset-swap2 = 五子棋比赛
preset-tournament = 连珠比赛
rule = 规则
rule-freestyle = 无禁手
rule-freestyle-text = 连成五子或更多即获胜。
rule-standard = 标准
rule-standard-text = 恰好连成五子才获胜，长连不算。
rule-renju = 连珠
rule-renju-text = 连成五子获胜。黑方不得下出三三、四四或长连。
board-size = 棋盘
opening = 开局
opening-free = 自由
opening-free-text = 从第一手起，双方都可以任意落子。
opening-classic = 经典
opening-classic-text = 第 1 手下在天元，第 2 手紧邻天元，第 3 手在中央 5×5 以内。
opening-rif = RIF
opening-rif-text = 一方摆出前三手，另一方可以交换。第 4 手之后，黑方给出两个第 5 手打点，由白方留下一个。
opening-yamaguchi = 山口
opening-yamaguchi-text = 一方摆出前三手，并声明第 5 手的打点数量，然后另一方可以交换。
opening-soosyrv8 = 索索夫-8
opening-soosyrv8-text = 摆出前三手后可以交换。白方下第 4 手时声明打点数量（最多 8 个），对方可以再次交换。
opening-taraguchi10 = 塔拉山口-10
opening-taraguchi10-text = 前五手依次下在逐渐扩大的方框内，每手之后都可以交换。第 4 手之后，黑方也可以改为给出十个打点。
opening-swap2 = Swap2
opening-swap2-text = 一方摆出三子。另一方选择执黑或执白，也可以再摆两子，把选择权交还对方。
opening-pro = Pro
opening-pro-text = 第 1 手下在天元，第 3 手必须在中央 5×5 以外。
fouls = 黑方禁手
fouls-none = 只有连珠规则才有禁手。
fouls-prevent = 禁止落子
fouls-prevent-text = 标出禁手点，并且不能落子。
fouls-lose = 直接判负
fouls-lose-text = 标出禁手点，落子立即判负。
fouls-claim = 白方指出
fouls-claim-text = 不作任何标记。白方在应手之前指出禁手即获胜。
clock = 计时
clock-none = 不计时
clock-game = 每局限时
clock-move = 每手限时
clock-minutes = { $minutes } 分钟
clock-plus = 每手加 { $seconds } 秒
clock-each-move = { $seconds } 秒

## Gomoku: playing

game-number = 第 { $number } 局
pattern = { $name }（{ $code }）
color-black = 黑方
color-white = 白方
stone-black = 黑子
stone-white = 白子
player-first = 玩家一
player-second = 玩家二
draws = 和棋
reset = 清零
undo = 悔棋
redo = 恢复
pass = 停一手
offer-draw = 提和
resign = 认输
numbers = 手数
new-game = 新一局
to-move = 轮到{ $who }
to-choose = { $who }选择执黑或执白
to-declare = { $who }声明打点数量
to-offer = { $who }给出第 5 手打点
to-pick = { $who }留下一个打点
prompt-place = 请把第 { $number } 手（{ $color }）下在{ $zone }。
prompt-choose = 盘上棋子不变，下一手由{ $next }落子。
prompt-declare = 黑方要给出几个第 5 手打点？白方只留下一个，所以打点越多对黑方越不利。
prompt-offer = 请标出第 { $number } 个打点（共 { $total } 个），白方将留下其中一个。打点之间不能对称或同形。
prompt-pick = 请选择一个带字母的打点作为黑方第 5 手，其余的将被拿走，然后由你下第 6 手。
prompt-claim = 如果黑方上一手是禁手，现在指出即可获胜。一旦继续落子，就不再追究。
prompt-passed = 对方停了一手。如果你也停一手，本局即为和棋。
prompt-forbidden = 打叉的点是黑方禁手，点击可以查看原因。
prompt-draw = { $who }可以接受或拒绝，继续落子也视为拒绝。
offers-draw = { $who }提议和棋
accept = 接受
decline = 拒绝
claim = 指出禁手
keep-color = 仍为{ $color }
take-color = 换为{ $color }
choose-placetwo = 再摆两子
choose-placetwo-text = 也可以再摆两子，改由对方选择。
choose-offerten = 给出十个打点
choose-offerten-text = 也可以确定执黑，并给出十个第 5 手打点。
zone-centre = 天元
zone-within = 中央 { $side }×{ $side } 以内
zone-outside = 中央 { $side }×{ $side } 以外
zone-anywhere = 任意位置
foul-doublethree = 三三
foul-doublethree-text = 一子同时形成两个活三
foul-doublefour = 四四
foul-doublefour-text = 一子同时形成两个四
foul-overline = 长连
foul-overline-text = 连成六子或更多
refused-foul = { $point } 是{ $foul }禁手：{ $why }。
refused-zone = 按开局规则，这一手必须下在{ $zone }。
refused-equivalent = 这个打点与 { $point } 对称或同形，请另选一点。
refused-not-offered = 请选择一个带字母的打点。
refused-no-foul = 黑方上一手不是禁手，请继续对局。
refused-not-now = 请先在右侧面板中作出选择。
refused-over = 本局已经结束，可以悔棋或开始新一局。
wins = { $who }胜
by-five = 五子连珠。
by-foul = 黑方在 { $point } 下出{ $foul }禁手。
by-time = { $who }超时。
by-resignation = { $who }认输。
by-abandonment = { $who }弃局。
drawn = 和棋
drawn-fullboard = 棋盘已经下满。
drawn-passes = 双方连续停着。
drawn-agreement = 双方同意和棋。
gomoku-save-protected = 在这里落子之前，未下完的那一局仍会保留。
ask-resign = 认输？
ask-resign-text = { $who }将输掉本局。
ask-resign-yes = 认输
ask-abandon = 放弃未下完的对局？
ask-abandon-text = 现在轮到{ $who }，弃局将记为该方负。
ask-abandon-yes = 弃局
ask-reset = 比分清零？
ask-reset-text = 胜局和和棋都将归零，当前对局不受影响。
ask-reset-yes = 清零

## Records

records = 棋谱
choose-game = 选择一局
no-records = 下完的对局会列在这里。
drop-hint = 也可以把 SGF、PSQ 或 RenLib 文件拖到窗口里。
unreadable-record = 无法读取该文件，打开可查看原因。
move-count = { $count } 手
open-file = 打开文件
all-files = 所有文件
paste = 粘贴
clipboard = 剪贴板
clipboard-empty = 剪贴板里没有文字。
copy = 复制
copied = 局面已复制到剪贴板。
not-copied = 无法访问剪贴板。
save-as = 另存为
saved-as = 已保存为 { $file }
opening-record = 正在打开…
opening-record-text = 大型棋谱库需要几秒钟。
notice-record-title = 无法打开
notice-record = 当前内容没有变化。问题如下：
notice-not-saved-title = 棋谱未能保存
notice-not-saved = 请换一个文件夹或格式再试。
notice-no-open-dialog-title = 没有文件对话框
notice-no-open-dialog = 当前桌面没有文件对话框。请安装 xdg-desktop-portal 或 zenity，也可以把文件拖进窗口，或粘贴文件路径。
notice-no-save-dialog-title = 没有文件对话框
notice-no-save-dialog = 当前桌面没有文件对话框。请安装 xdg-desktop-portal 或 zenity。你的对局和批注也以 SGF 文件的形式保存在 history 文件夹中。
review = 复盘
replay-hint = 用方向键或滚轮逐手查看，点击空点可以摆变化。
variation-of = 变化 { $number } / { $count }
comment = 评注
players = 对局者
copy-in-history = 你的改动已保存在“棋谱”列表中。
cut = 删除
ask-cut = 删除这一手？
ask-cut-text = 它之后的所有着法和评注也会一并删除。
ask-cut-yes = 删除
play-on = 接着下
play-on-text = 从这个局面开始对局。使用哪种规则？
arrange = 摆局面
arrange-short = 摆局面
arrange-text = 点击空点放置棋子，点击棋子将其拿走。
brush = 放置的棋子
alternate = 交替
side-to-move = 轮到哪方
clear-board = 清空棋盘
study-position = 保存并研究
did-keep = { $who }不交换。
did-swap = { $who }交换。
did-placetwo = { $who }选择再摆两子。
did-offerten = { $who }选择十打。
did-declare = { $who }声明 { $count } 打。
did-offer = { $who }给出 { $count } 个打点。
did-claim = { $who }指出禁手。
did-offerdraw = { $who }提和。
did-acceptdraw = { $who }接受和棋。
did-declinedraw = { $who }拒绝和棋。
did-resign = { $who }认输。
did-abandon = { $who }弃局。
did-timeout = { $who }超时。

## Help. Each line of a `-text` is a paragraph.

help-tiles-1 = 直线相连
help-tiles-2 = 一个拐角
help-tiles-3 = 两个拐角，可绕外圈
help-tiles-4 = 被挡住，连不上
help-tiles-text =
    点击两张图案相同的牌。如果能用不超过两个拐角的线经过空格把它们连起来，两张牌就会消除。连线可以绕过棋盘外圈。
    每消除一对得 10 分。三秒内再次消除可形成连击，每对最高 50 分。过关时每剩一秒加 5 分。
    提示和洗牌的次数有限，但不扣分。每次发牌和洗牌都保证有解。如果走到无牌可消，将扣除一条生命并重新洗牌。
    依次通过初级、中级和高级即获胜，得分会一路累计。
help-gomoku-1 = 五子连珠即获胜
help-gomoku-2 = 无禁手：长连也算胜
help-gomoku-3 = 标准：长连不算胜
help-gomoku-text =
    黑方先行，双方轮流在交叉点上落子。先在横、竖或斜线上连成五子的一方获胜。
    棋盘下满，或双方连续停着，即为和棋。
    可以任意悔棋和恢复，对局结束后也可以。返回菜单或关闭窗口会保留对局；未下完就开始新一局，则轮到的一方记负。
help-fouls = 连珠禁手
help-fouls-1 = 三三：禁手
help-fouls-2 = 四四：禁手
help-fouls-3 = 长连：禁手
help-fouls-4 = 四三：可以下
help-fouls-text =
    先行的优势很大，所以连珠对黑方加以限制：一手黑棋不得同时形成两个活三、两个四，也不得连成六子或更多。
    “四”是再下一手就能成五的棋形。“活三”是再下一手就能成为两端都能成五的活四的棋形，但那一手本身不能是禁手。
    只要恰好连成五子，无论同时形成什么都算获胜。白方没有禁手，长连也算胜，还可以逼黑方下在禁手点上取胜。
help-openings = 开局规则
help-openings-1 = 前三手构成一种定名开局
help-openings-2 = 黑方给出打点 A、B，白方留一个
help-openings-3 = 对称的两点不能同时作为打点
help-openings-text =
    开局规则让对局更公平，就像一人切蛋糕、另一人先挑：一方摆出最初几手黑白棋子，另一方可以选择交换，改执黑棋。
    多数连珠开局还要求黑方给出几个第 5 手打点，由白方留下对自己最有利的一个。
    这些规则不必死记：不能落子的区域会变暗，面板也会说明轮到谁做什么。
help-keys = 键盘
help-keys-text = 只用鼠标或只用键盘都能完成全部操作。有快捷键的按钮上会标出按键。
help-keys-arrows = 在棋盘上、按钮之间或滑块上移动
help-keys-confirm = 选牌、落子，或按下带框的按钮
help-keys-tab = 切换到下一个或上一个控件（包括棋盘）
help-keys-escape = 返回、取消或暂停
help-keys-undo = 五子棋中悔棋和恢复
help-keys-replay = 逐手查看棋谱，并在各个变化之间切换
help-keys-records = 打开棋谱、粘贴棋谱或复制局面
