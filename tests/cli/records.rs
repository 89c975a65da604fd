//! Records in and out of the batch subcommands.

use serde_json::{Value, json};

use crate::{Client, file, run, slide};

const FORMATS: [&str; 3] = ["line", "json", "csv"];

fn output(args: &[&str], input: &str) -> String {
    run(slide(args), input).out
}

fn replies(args: &[&str], input: &str) -> Vec<Value> {
    let out = output(&[args, &["--format", "json"]].concat(), input);
    let replies = out.lines().map(|line| serde_json::from_str(line).unwrap());
    replies.collect()
}

#[test]
fn each_kind_of_file_gets_the_replies_in_its_index() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/cases");
    let index = include_str!("cases/INDEX.tsv");
    let mut wrong = String::new();
    for case in index.lines().skip(1) {
        let [name, args, expected] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let path = format!("{folder}/{name}");
        let args: Vec<_> = args.split_whitespace().chain([&*path]).collect();
        let out = output(&args, "");
        let fits = |(reply, expected): (&str, &str)| {
            let has = |word| match reply.strip_prefix("ok ") {
                Some(fields) => fields.split(' ').any(|field| field == word),
                None => expected.contains("err") && reply.contains(word),
            };
            expected.split_whitespace().all(has)
        };
        let is_right = |outcome: &str| {
            out.lines().count() == outcome.split('|').count()
                && out.lines().zip(outcome.split('|')).all(fits)
        };
        if !expected.split("||").any(is_right) {
            wrong += &format!("{name}:\n{out}");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn any_text_stays_text_and_is_read_back_from_every_format() {
    let texts = [
        "a b\tc",
        "x\nok steps=0\r\n",
        "\u{1b}[2J\u{9b}\u{7f}\u{2028}\0",
        "=cmd|' /C calc'!A0",
        "'-1",
        " @a ",
        "100%25",
        "\"a\",b;c",
        "(open",
        "\nfirst",
        "\r",
        "-0.5",
        "#1",
        "é\u{a0}→ id=other",
        "007",
        "Start",
        "goal",
    ];
    let record = |(n, text)| {
        let board = ["2 1/3 0", "1 2/0 3", "1 1/2 0", "0 1/3 2"][n % 4];
        let goal = ["last", "snail", "last", "3 1/2 0"][n % 4];
        json!({"id": text, "board": board, "goal": goal, "a note": text}).to_string() + "\n"
    };
    // Each text comes with each board, good or bad.
    let records = texts.iter().flat_map(|text| [text; 4]).enumerate();
    let input: String = records.map(record).collect();
    let keep = ["solve", "--keep", "a note"];
    let direct = replies(&keep, &input);
    assert_eq!(
        direct.iter().filter(|it| it["ok"] == true).count(),
        2 * texts.len()
    );

    for format in FORMATS {
        let written = output(&[&keep[..], &["--format", format]].concat(), &input);
        let is_raw = |c: char| (c.is_control() && !"\n\r\t".contains(c)) || c == '\u{2028}';
        assert!(!written.contains(is_raw), "{format}");
        match format {
            "csv" => assert!(!written.contains(",=") && !written.contains(",\"=")),
            _ => assert_eq!(written.lines().count(), direct.len()),
        }
        let again = replies(&keep, &written);
        assert_eq!(again.len(), direct.len(), "{format}");
        for (n, (again, direct)) in again.iter().zip(&direct).enumerate() {
            for key in ["ok", "code", "id", "a note", "board", "goal", "steps"] {
                assert_eq!(again[key], direct[key], "{format}: {key} of {direct}");
            }
            assert_eq!(again["id"], texts[n / 4]);
        }
    }
}

#[test]
fn a_kept_column_cannot_pass_for_a_field() {
    let input = r#"{"board": "1 2/0 3", "steps": 9, "OK": false, "a=b": 1}"#;
    let args = [
        "solve", "--keep", "steps", "--keep", "OK", "--keep", "a=b", "--keep", "steps",
    ];
    let out = output(&args, input);
    assert!(
        out.ends_with(" board=1,2/0,3 kept_steps=9 kept_OK=false a%3Db=1\n"),
        "{out}"
    );
}

#[test]
fn dealt_boards_are_read_back_with_their_ids_goals_and_depths() {
    let deal = [
        "deal", "2x3", "--count", "9", "--depth", "3..5", "--seed", "1", "--goal", "first",
    ];
    for format in FORMATS {
        let dealt = output(&[&deal[..], &["--format", format]].concat(), "");
        let solved = replies(&["solve", "--keep", "depth"], &dealt);
        assert_eq!(solved.len(), 9);
        for (n, reply) in solved.iter().enumerate() {
            let [id, depth] = [n + 1, 3 + n % 3].map(|it| it.to_string());
            let fields = ["id", "goal", "depth", "steps"].map(|key| reply[key].clone());
            assert_eq!(
                fields,
                [json!(id), json!("first"), json!(depth), json!(3 + n % 3)]
            );
        }
    }
}

#[test]
fn a_deal_that_runs_out_says_how_many_boards_there_were() {
    let short = run(slide(&["deal", "2", "--count", "12"]), "");
    let last = "err limit line 12: the boards have run out: there were 11";
    assert_eq!((short.status, short.out.lines().nth(11)), (1, Some(last)));
    assert_eq!(short.out.lines().count(), 12);
    assert_eq!(run(slide(&["deal", "2", "--count", "11"]), "").status, 0);
    for depth in ["0", "7", "3..2", "3.."] {
        let run = run(
            slide(&["deal", "2", "--depth", depth, "--format", "csv"]),
            "",
        );
        assert_eq!((run.status, &*run.out), (2, ""), "{depth}");
    }
}

#[test]
fn a_goal_may_be_a_file_and_a_records_own_comes_first() {
    let (_file, goal) = file("Goal:\n0 1\n2 3\n");
    let input = "board,goal\n1 0/2 3,\n1 2/0 3,last\n1 2 3/4 0 5,last\n1 2 3/4 0 5,\n";
    let solved = replies(&["solve", "--goal", &goal], input);
    let goals: Vec<_> = solved
        .iter()
        .map(|it| (it["steps"].as_u64(), it["goal"].as_str()))
        .collect();
    assert_eq!(
        goals,
        [
            (Some(1), Some("first")),
            (Some(1), None),
            (Some(1), None),
            (None, None)
        ]
    );

    let (_file, pair) = file("Start\n1 2/0 3\nGoal\n0 2/1 3\n");
    let check = [
        "--board",
        &pair,
        "--goal",
        "first",
        "-c",
        "expect goal=0,2/1,3",
    ];
    assert_eq!(output(&check, ""), "ok\n");
    let missing = run(slide(&["solve", "--goal", "no-such-file"]), "");
    assert!(missing.status == 2 && missing.errors.contains("or a file"));
}

#[test]
fn only_a_named_file_must_have_a_board_and_only_a_named_script_ends_lines_at_cr() {
    let (_file, empty) = file("# nothing\n");
    let (named, piped) = (
        run(slide(&["solve", &empty]), ""),
        run(slide(&["solve"]), ""),
    );
    assert!(named.status == 1 && named.out.contains(&empty), "{named:?}");
    assert_eq!((piped.status, &*piped.out), (0, ""));

    let script = "reset\rsolved?\r";
    let (_file, name) = file(script);
    assert!(output(&[&name], "").ends_with("\nok solved=true\n"));
    assert!(output(&[], script).starts_with("err syntax"));
}

#[test]
fn a_record_is_answered_as_soon_as_it_is_whole() {
    let mut client = Client::new(slide(&["solve"]));
    assert!(
        client
            .ask("{\"id\": 1}\n")
            .starts_with("err bad-board line 1: id=1 no key")
    );
    assert!(
        client
            .ask("{\"id\": 2, \"board\": \"1203\"}\n")
            .ends_with(" id=2")
    );
    assert!(
        client
            .ask("{\"id\": 3, \"board\": [1, 2\n")
            .contains("line 3: id=3 the record is not JSON")
    );

    let mut client = Client::new(slide(&["solve"]));
    assert!(client.ask("id,board\r\na,1 2/0 3\r\n").ends_with(" id=a"));
    assert!(
        client
            .ask("c,oops\r")
            .starts_with("err bad-board line 3: id=c")
    );
    assert!(client.ask("b,\"1 2\n0 3\"\r\n").ends_with(" id=b"));
}

#[test]
fn what_each_subcommand_writes_the_next_reads() {
    let input = "id,board,goal,answer\na,2 1/3 0,,L\nb,1 2/0 3,,L\nc,1 0/2 3,first,R\n";
    let ids_and_goals = |replies: Vec<Value>| {
        let fields = |it: Value| {
            ["ok", "id", "goal"]
                .map(|key| it[key].to_string())
                .join(" ")
        };
        replies.into_iter().map(fields).collect::<Vec<_>>()
    };
    let expected = [
        r#"false "a" null"#,
        r#"true "b" null"#,
        r#"true "c" "first""#,
    ];
    let writers: [&[&str]; 4] = [
        &["solve", "--all"],
        &["hint"],
        &["hint", "--all"],
        &["review"],
    ];
    for (writer, format) in writers
        .into_iter()
        .flat_map(|it| FORMATS.map(|format| (it, format)))
    {
        let written = output(&[writer, &["--format", format]].concat(), input);
        let reader = if writer[0] == "solve" {
            "review"
        } else {
            "solve"
        };
        assert_eq!(
            ids_and_goals(replies(&[reader], &written)),
            expected,
            "{written}"
        );
    }
}

#[test]
fn a_bad_answer_costs_one_row_that_keeps_its_columns_and_is_not_correct() {
    let input = "model,board,answer\nm,1203,no idea\nn,1203,\"D, D\"\no,1203,\np,1103,L\n";
    let out = output(&["review", "--keep", "model", "--format", "csv"], input);
    let rows: Vec<_> = out.lines().collect();
    assert_eq!(
        rows[0],
        "steps,moves,illegal,solved,distance,left,wasted,mistakes,exact,path,correct,fits,board,id,goal,model,err,message"
    );
    assert!(
        rows[1].starts_with(",,,,,,,,,,false,,,m,,m,syntax,\"line 2: "),
        "{out}"
    );
    assert_eq!(
        rows[2],
        "1,1,2,false,1,2,2,1,true,L,false,,\"1,2/0,3\",n,,n,,"
    );
    assert_eq!(
        rows[3],
        "0,0,0,false,1,1,0,,true,L,false,,\"1,2/0,3\",o,,o,,"
    );
    let marks: Vec<_> = replies(&["review"], input)
        .iter()
        .map(|it| it["correct"].as_bool())
        .collect();
    assert_eq!(marks, [Some(false), Some(false), Some(false), None]);
}

#[test]
fn a_summary_has_a_score_for_each_group_and_hides_no_bad_record() {
    let answers = [
        ("b", "L"),
        ("a x", "R"),
        ("b", "DULRL"),
        ("a x", "pass"),
        ("b", "D"),
    ];
    let record = |(model, answer)| json!({"model": model, "answer": answer}).to_string() + "\n";
    let (_file, name) = file(&(answers.map(record).concat() + "{\"model\": \"c\"}\n"));
    let review = |args: &[&str]| run(slide(&[&["review", "--board", "1203"], args].concat()), "");
    let by_model = review(&[&name, "--summary", "model"]);
    assert_eq!(
        (by_model.status, &*by_model.out),
        (
            0,
            "ok model=b count=3 correct=2 shortest=1 unreadable=0 reversed=0\n\
        ok model=a%20x count=2 correct=0 shortest=0 unreadable=1 reversed=1\n\
        ok model=c count=1 correct=0 shortest=0 unreadable=1 reversed=0\n"
        )
    );
    assert_eq!(
        review(&["--format", "csv", "--by", "either", "--summary", &name]).out,
        "count,correct,shortest,unreadable,reversed,err,message\n6,3,2,2,0,,\n"
    );

    let bad = run(
        slide(&["review", "--summary"]),
        "board,answer\n1103,L\n2130,L\n1203,L\n",
    );
    assert!(
        bad.status == 1 && bad.out.starts_with("err bad-board line 2:"),
        "{bad:?}"
    );
    assert!(
        bad.out
            .ends_with("\nok count=1 correct=1 shortest=1 unreadable=0 reversed=0\n")
    );
    let misnamed = run(
        slide(&["review", "--summary"]),
        "board,reply\n1203,L\n1203,D\n",
    );
    assert!(
        misnamed.status == 1 && misnamed.out.lines().count() == 1,
        "{misnamed:?}"
    );
    assert!(misnamed.out.contains("--field path="));
    assert_eq!(run(slide(&["solve", "--by", "either"]), "").status, 2);
    let mistyped = review(&[&name, "--summary", "modle"]);
    assert!(mistyped.status == 2 && mistyped.out.is_empty() && mistyped.errors.contains("`modle`"));
}

#[test]
fn a_blank_answer_is_missing_unless_the_board_is_solved() {
    let answers = "board,answer\n1203,\n1032,\n1230,\n";
    assert_eq!(
        output(&["review", "--summary"], answers),
        "ok count=3 correct=1 shortest=1 unreadable=2 reversed=0\n"
    );
}

#[test]
fn marks_that_are_read_back_never_make_a_wrong_answer_correct() {
    for format in FORMATS {
        let marks = |keep| {
            output(
                &["review", "--format", format, "--keep", keep],
                "board,answer,n\n1203,D,x\n",
            )
        };
        assert!(output(&["review"], &marks("n")).contains("the record has no path"));
        assert!(output(&["review"], &marks("answer")).contains(" correct=false "));
    }
}

#[test]
fn a_board_flag_takes_a_board_or_a_file_and_only_one() {
    let (_file, name) = file("1 2/0 3");
    for board in ["1 2/0 3", &name] {
        assert!(output(&["--board", board], "history").starts_with("ok start=1,2/0,3 "));
    }
    for args in [&["--board"][..], &["review", "--board"]] {
        assert_eq!(run(slide(&[args, &["boards/1203"]].concat()), "").status, 2);
        let two = run(slide(&[args, &["1 2/0 3\n0 2/1 3"]].concat()), "");
        assert!(
            two.status == 2 && two.errors.contains("more than one board"),
            "{two:?}"
        );
    }
}

#[test]
fn a_plain_number_is_no_formula() {
    let input = "board,n\n1203,-0.5\n1203,+1e3\n1203,-1+1\n1203,-inf\n";
    let out = output(&["solve", "--keep", "n", "--format", "csv"], input);
    let kept: Vec<_> = out
        .lines()
        .skip(1)
        .map(|row| row.rsplit(',').nth(2).unwrap())
        .collect();
    assert_eq!(kept, ["-0.5", "+1e3", "'-1+1", "'-inf"]);
}
