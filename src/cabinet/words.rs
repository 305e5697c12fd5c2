//! Everything that the cabinet says, in each language. A game keeps its own words in its folder.

use crate::engine::text::{Text, text};

pub const LANG_TAG: Text = text("en", "ja");

// The toolbar.
pub const START: Text = text("Start", "スタート");
pub const PAUSE: Text = text("Pause", "一時停止");
pub const RESUME: Text = text("Resume", "再開");
pub const PLAY_AGAIN: Text = text("Play again", "もう一度");
pub const CONNECT: Text = text("Connect", "接続");
pub const SOUND: Text = text("Sound", "サウンド");
pub const RANKINGS: Text = text("Rankings", "ランキング");
pub const SETTINGS: Text = text("Settings", "設定");
pub const FULLSCREEN: Text = text("Full screen", "全画面");
pub const CLOSE: Text = text("Close", "閉じる");
pub const CANVAS_LABEL: Text = text(
    "Jogcade. Arrow keys choose and move, Enter starts and pauses, Escape goes back.",
    "Jogcade。矢印キーで選択と移動、Enterで開始と一時停止、Escapeで戻ります。",
);

// The screens.
pub const CHOOSE: Text = text("Choose", "決定");
pub const BROWSE: Text = text("BROWSE", "選択");
pub const BACK: Text = text("Back", "戻る");
pub const LEAVE: Text = text("Leave", "やめる");
pub const LEAVE_QUESTION: Text = text("LEAVE THIS RUN?", "プレイをやめますか?");
pub const PLAYERS: [Text; 2] = [text("1 player", "1人"), text("2 players", "2人")];
pub const CONTINUE_FROM: Text = text("FROM {0} {1}", "{0}{1}から");
pub const CONTINUE_GOAL: Text = text(
    "Carry on from the furthest you reached. Not ranked.",
    "到達した所から再開します。ランキング対象外です。",
);
pub const PLAYING: Text = text("Playing", "プレイ中");
pub const PAUSED: Text = text("PAUSED", "一時停止中");
pub const DEMO: Text = text("DEMO", "デモ");
pub const GAME_OVER: Text = text("GAME OVER", "ゲームオーバー");
pub const COMPLETE: Text = text("COMPLETE!", "クリア!");
pub const WINS: Text = text("{0} WINS", "{0}の勝ち");
pub const BEST: Text = text("BEST", "ベスト");

// Hints. The first of each pair of values is a control, and the second what it does.
pub const PAD_ON_EACH_DECK: Text = text("a pad on each deck", "両デッキのパッド");
pub const JOG: Text = text("JOG", "ジョグ");
pub const PAD: Text = text("PAD {0}", "パッド{0}");
pub const DRAG: Text = text("Drag", "ドラッグ");
pub const TAP: Text = text("Tap", "タップ");
pub const FLICK_DOWN: Text = text("Flick ↓", "下フリック");
pub const MOUSE: Text = text("Mouse", "マウス");
pub const CLICK: Text = text("Click", "クリック");
pub const STICK: Text = text("Stick", "スティック");
pub const THUMB_ROOM: Text = text("‹   drag anywhere   ›", "‹   どこでもドラッグ   ›");
pub const BACKSPIN: Text = text("BACKSPIN", "バックスピン");
pub const LAST_CHANCE: Text = text("LAST CHANCE", "ラストチャンス");
pub const SPIN_BACK: Text = text("Hold CUE and spin back", "CUEを押したまま逆回し");
pub const HOLD_TO_REWIND: Text = text("Hold {0} to turn back time", "{0}を長押しで時間を戻す");
pub const SPIN_TO_REVIEW: Text =
    text("Hold CUE and turn to watch it again", "CUEを押したまま回すとリプレイ");
pub const HOLD_TO_REVIEW: Text = text("Hold {0} to watch it again", "{0}を長押しでリプレイ");

// Advice.
pub const CONNECTED: Text =
    text("{0} is connected. Press PLAY.", "{0}を接続しました。PLAYを押してください。");
pub const UNPLUGGED: Text = text(
    "{0} was unplugged. Plug it in again and press PLAY, or carry on without it.",
    "{0}が外れました。つなぎ直してPLAYを押すか、そのまま続けてください。",
);
pub const SOUND_WAITS: Text = text(
    "Sound waits for a click or a key press on the game.",
    "音を出すには、ゲーム画面をクリックするかキーを押してください。",
);

// Attributes.
pub const WRONG_VALUE: Text =
    text("{0}=\"{1}\" is not valid. Use: {2}.", "{0}=\"{1}\" は無効です。使える値: {2}");
pub const NEEDS_GAME: Text = text(
    "\"{0}\" needs \"game\" to be set too.",
    "\"{0}\" を使うには \"game\" も指定してください。",
);
pub const TAKES_NO_LEVEL: Text = text(
    "{0} takes no level in mode \"{1}\". Remove \"level\", or choose a game and mode that has levels.",
    "{0} のモード \"{1}\" ではレベルを使えません。\"level\" を外すか、対応するゲームとモードを選んでください。",
);

/// What can go wrong in the shell, by the code of its `error` event, and the cure for each.
pub const TROUBLES: &[(&str, Text)] = &[
    (
        "midi-insecure",
        text(
            "Controllers need a secure page. Open this one over HTTPS, or on localhost.",
            "コントローラーには安全なページが必要です。HTTPSかlocalhostで開いてください。",
        ),
    ),
    (
        "midi-unsupported",
        text(
            "This browser has no Web MIDI. Use Chrome, Edge or desktop Firefox for a controller.",
            "このブラウザはWeb MIDIに非対応です。Chrome、Edge、PC版Firefoxをお使いください。",
        ),
    ),
    (
        "midi-policy",
        text(
            "The surrounding page blocks MIDI. Its owner must add allow=\"midi\" to the iframe and allow midi in any Permissions-Policy header.",
            "埋め込み元がMIDIを禁止しています。iframeに allow=\"midi\" を付け、Permissions-Policyでもmidiを許可してください。",
        ),
    ),
    (
        "midi-denied",
        text(
            "MIDI access was refused. Allow MIDI in this site's settings and press Connect again. In Firefox, plug the controller in before starting the browser.",
            "MIDIへのアクセスが拒否されました。サイトの設定でMIDIを許可し、もう一度「接続」を押してください。Firefoxでは起動前にコントローラーをつないでください。",
        ),
    ),
    (
        "midi-unavailable",
        text(
            "The computer's MIDI system did not start. Replug the controller and restart the browser.",
            "パソコンのMIDI機能を起動できません。コントローラーをつなぎ直し、ブラウザを再起動してください。",
        ),
    ),
    (
        "midi-waiting",
        text(
            "The browser has not answered yet. Look for its permission prompt by the address bar.",
            "ブラウザの応答を待っています。アドレスバー付近の許可の確認をご覧ください。",
        ),
    ),
    (
        "midi-no-controller",
        text(
            "No controller was found. Plug one in. If it is in, quit rekordbox or Serato, replug it and reload.",
            "コントローラーが見つかりません。接続済みなら、rekordboxやSeratoを終了し、つなぎ直して再読み込みしてください。",
        ),
    ),
    (
        "storage-blocked",
        text(
            "This browser blocks storage here, so scores and settings will not be kept. Allow site data to keep them.",
            "保存が禁止されているため、スコアと設定は残りません。残すにはサイトデータを許可してください。",
        ),
    ),
    (
        "storage-full",
        text(
            "Storage is full, so scores and settings will not be kept. Free some space, or export your scores.",
            "保存領域がいっぱいのため、スコアと設定は残りません。空きを作るか、スコアを書き出してください。",
        ),
    ),
];
