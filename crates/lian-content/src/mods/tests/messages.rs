//! Tests of the Fluent files in mods.

use fluent_bundle::FluentArgs;

use super::Mods;

/// Loads `text` as a mod's Russian. Returns the messages for `keys`, the problems and the warnings.
fn read<const N: usize>(text: &str, keys: [&str; N]) -> ([String; N], Vec<String>, Vec<String>) {
    let mods = Mods::with(&[("m/locales/ru.ftl", text.as_bytes())]);
    let (library, arguments) = (mods.library(), FluentArgs::from_iter([("count", 3)]));
    let shown = keys.map(|key| library.locale("ru").format(key, &arguments));
    (
        shown,
        mods.lines(&library.problems),
        mods.lines(&library.warnings),
    )
}

#[test]
fn terms_numbers_plurals_and_references_are_shown_as_fluent_defines_them() {
    let text = r#"
back = Назад (:( :( :(
-back = { $case ->
   *[nom] игра
    [gen] игры
 }
    .gender = feminine
quit = Выход из { -back(case: "gen") }{ -back.gender ->
    [feminine] !
   *[other] ?
 }
times = { $count ->
    [few] раза
   *[other] раз
 }
streak = { NUMBER($count, minimumFractionDigits: 1) } { times }
"#;
    let (shown, problems, warnings) = read(text, ["back", "quit", "streak"]);
    assert_eq!(shown, ["Назад (:( :( :(", "Выход из игры!", "3.0 раза"]);
    assert_eq!([problems, warnings].concat(), [""; 0]);
}

#[test]
fn faulty_messages_get_warnings_and_the_file_is_still_used() {
    let text = "setings = a\nstreak = b\nquit = { -game } { DATETIME(1) }\nback = c\nback = d";
    let (shown, _, warnings) = read(text, ["streak", "back"]);
    assert_eq!(shown, ["b", "d"]);
    assert_eq!(
        Vec::from_iter(
            warnings
                .iter()
                .filter_map(|line| line.strip_prefix("m/locales/ru.ftl:"))
        ),
        [
            "1:1: the game has no message `setings`; the nearest is `settings`",
            "2:1: `streak` lacks the argument { $count }",
            "3:11: this file does not define `game`",
            "3:20: there is no function DATETIME; there is NUMBER",
            "5:1: `back` is there twice, and the later holds",
        ]
    );
}

#[test]
fn a_message_that_would_cost_too_much_is_refused() {
    let doubling = (0..40).map(|n| format!("-t{n} = {{ -t{0} }}{{ -t{0} }}\n", n + 1));
    for (text, complaint) in [
        (
            String::from_iter(doubling) + "-t40 = x\nquit = { -t0 }",
            "more than 100 placeables",
        ),
        ("quit = { quit }".into(), "refers to itself"),
        (
            format!("-a = {}\nquit = {}", "x".repeat(9000), "{ -a }".repeat(3)),
            "20000 bytes",
        ),
        (format!("-a = {}", "x".repeat(30_000)), "20000 bytes"),
        (
            "quit = { NUMBER(1, minimumFractionDigits: 99999999999) }".into(),
            "from 0 to 15",
        ),
        (
            "quit = { 0.00000000000000000000000012345 ->\n*[one] x\n}".into(),
            "15 digits",
        ),
        (
            format!("quit = {{ {}", "A(\n".repeat(200_000)),
            "400 brackets",
        ),
        ("quit = { $cuont }".into(), "has no argument $cuont"),
    ] {
        let (shown, problems, _) = read(&text, ["quit"]);
        assert!(
            problems.concat().contains(complaint),
            "{complaint}: {problems:?}"
        );
        assert_eq!(shown, ["Quit"]);
    }
}

#[test]
fn references_to_lower_files_count_towards_the_limits_of_a_message() {
    let text = format!("quit = {{ 1 ->\n*[x] {}\n}}", "{ saved-as }".repeat(60));
    let mods = Mods::with(&[
        ("a/locales/en.ftl", b"back = { ok }"),
        ("b/locales/en.ftl", b"ok = { back }"),
        ("c/locales/en.ftl", text.as_bytes()),
    ]);
    let library = mods.library();
    let problems = mods.lines(&library.problems);
    let starts = [
        "b/locales/en.ftl: with the messages below this file, `back` refers to itself",
        "c/locales/en.ftl: with the messages below this file, `quit` refers to itself, or comes to more",
    ];
    assert_eq!(problems.len(), starts.len(), "{problems:?}");
    for (problem, start) in problems.iter().zip(starts) {
        assert!(problem.starts_with(start), "{problem}");
    }
    let shown = ["back", "quit"].map(|key| library.locale("en").format(key, &FluentArgs::new()));
    assert_eq!(shown, ["OK", "Quit"]);
}
