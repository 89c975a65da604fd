//! Marking answers, in all the ways that people and models write them.

use slide::protocol::{PathStyle, WrittenPath};

use crate::{ask, engine, field};

/// Some fields of the reply to a command on `1 2 0/5 6 3/4 7 8`, whose solution is `URRULL`.
fn fields(command: &str, keys: &str) -> String {
    let mut engine = engine();
    ask(&mut engine, "load 1 2 0/5 6 3/4 7 8");
    let reply = ask(&mut engine, command);
    assert!(reply.starts_with("ok"), "{command}: {reply}");
    keys.split(' ')
        .map(|key| field(&reply, key))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_path_is_correct_only_if_all_of_it_is_legal() {
    assert_eq!(fields("review path=URRULL", "solved correct"), "true true");
    assert_eq!(
        fields("review path=URRULLL", "solved correct illegal"),
        "true false 7"
    );
    assert_eq!(
        fields("review path=URR", "solved correct illegal"),
        "false false 0"
    );
}

#[test]
fn a_tile_must_touch_the_blank_only_where_steps_are_judged() {
    for path in [
        "3 5 4 8",
        "3548",
        "(2,3) (2,1) (3,1) (3,3)",
        "3 up, 5 right, 4 up, 8 left",
    ] {
        assert_eq!(
            fields(&format!("review path={path}"), "illegal correct"),
            "2 false"
        );
        assert_eq!(
            fields(&format!("review metric=moves path={path}"), "moves correct"),
            "4 true"
        );
        assert_eq!(fields(&format!("apply {path}"), "steps solved"), "6 true");
    }
    assert_eq!(fields("review path=UR2UL2", "correct"), "true");
}

#[test]
fn each_way_of_writing_a_path_gets_the_same_mark() {
    let boards = "120563478 123560478 123506478 123056478 123456078 123456708 123456780";
    let spaced = |board: &str| {
        board
            .chars()
            .map(String::from)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let lists: Vec<_> = boards
        .split(' ')
        .map(|it| format!("[{}]", spaced(it)))
        .collect();
    for path in [
        "365478",
        "- up - right - right - up - left - left",
        "Step 1: up Step 2: right step 3: right Move 4: up Step 5: left Step 6: left",
        "3 down, 6 left, 5 left, 4 down, 7 right, 8 right",
        boards,
        &boards[10..].replace('0', "_"),
        &lists.join(" -> "),
    ] {
        assert_eq!(
            fields(&format!("review path={path}"), "steps correct"),
            "6 true",
            "{path}"
        );
    }
    for (path, illegal) in [
        ("3 down, 6 right", "2"),
        ("3 65", "2"),
        ("120563478 123560478 123560478", "2"),
        ("120563478 123560478 123506487", "2"),
        ("120563478 123560478 12350", "2"),
        ("123456780", "1"),
    ] {
        assert_eq!(
            fields(&format!("review path={path}"), "illegal"),
            illegal,
            "{path}"
        );
    }
}

#[test]
fn a_number_is_one_tile_on_a_board_that_has_such_tiles() {
    let mut engine = engine();
    ask(&mut engine, "load 1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12");
    assert_eq!(
        field(&ask(&mut engine, "review path=12"), "correct"),
        "true"
    );
}

#[test]
fn an_answer_that_is_right_the_other_way_round_is_told_so() {
    assert_eq!(fields("review path=DLLDRR", "correct fits"), "false blank");
    assert_eq!(
        fields("review by=blank path=URRULL", "correct fits"),
        "false tiles"
    );
    assert_eq!(fields("review path=DLL", "correct fits"), "false ");
    assert_eq!(
        fields("review by=either path=DLLDRR", "correct by path"),
        "true blank DL2DR2"
    );
    assert_eq!(
        fields("review by=either path=URRULL", "correct by path"),
        "true tiles UR2UL2"
    );
    assert_eq!(
        fields("review by=either path=DLLL", "steps by fits"),
        "3 blank "
    );
    assert!(ask(&mut engine(), "solve by=either").starts_with("err syntax"));
}

#[test]
fn the_answer_in_a_text_is_the_last_that_is_marked() {
    let find = |text| WrittenPath::find(text, PathStyle::Tiles);
    for text in [
        "**up, left**",
        "1. **Up**\n2. _Left_",
        "**Step 1**: up\n**Step 2:** left",
        "* up // the 3\n* left",
        "First <answer>RR</answer>, no: <ANSWER>\nUL\n</ANSWER> Done.",
        "So <answer>UL",
        "Easy.\nThe final answer is: UL",
        "<answer>\\boxed{UL}</answer>",
        "Answer: RR\nWait. $\\boxed{\\text{up},\\ \\text{left}}$.",
        "\\boxed{RR} is wrong.\n**Final answer:** up, left.\nGood luck!",
        "### Answer:\n\n- up\n- left\n\nThat solves it.",
        "Try\n```\nRR\n```\nor rather\n```json\n[\"up\", \"left\"]\n```",
        "Answer: UL\n```\n```",
        "<answer>\nFinal answer: up, left</answer>",
        "Answer: UL\nWrong answer: RR",
        r#"[{"role": "user", "content": "As in <answer>RR</answer>"}, {"role": "assistant", "content": "Hm.\nAnswer: UL"}]"#,
        r#"{"role": "assistant", "content": [{"type": "text", "text": "<answer>\nUL\n</answer>"}]}"#,
        "```\nRR\n```\nNo.\nAnswer: UL",
        "> **Answer**:\u{a0}**\nUL",
        "Answer: UL\nI am sure of this answer: it is short",
        "So:\n```up\nleft```",
        "Answer:\n```text\nUL\n```",
        "Answer: `UL`\n```python\nprint(1)\n```",
        "Go\n```\nUL\n```\nto get\n```\n1 2 3\n4 5 6\n7 8 0\n```",
    ] {
        assert_eq!(find(text), "UL".parse(), "{text}");
    }
    for text in [
        "I would go up, then left.",
        "<answer>UL</answer> No: <answer>I give up</answer>",
        "Answer: up or left",
        "So \\boxed{UL",
        "```\nUL\n```\n```\nU, then L\n```",
        "U*2",
        r#"[{"role": "user", "content": "<answer>UL</answer>"}, {"role": "assistant", "content": "I give up"}]"#,
    ] {
        assert!(find(text).is_err(), "{text}");
    }
    let unanswered = r#"[{"role": "user", "content": "As in <answer>UL</answer>"}]"#;
    assert_eq!(find(unanswered), "".parse());
    let message = |text| find(text).unwrap_err().to_string();
    assert!(message("Let me think about it").contains("marks none"));
    assert!(message("LL 1x 2y").starts_with("move 3"));
    assert!(message("LLX").starts_with("move 3"));
}
