//! Values as text, as iterators and through serde.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use slide::protocol::Code;
use slide::{Direction, Goal, Move, Path};

use crate::{NAMED_GOALS, board};

fn round_trip<T: Display + FromStr<Err: Debug> + PartialEq + Debug>(value: T) {
    assert_eq!(value.to_string().parse::<T>().unwrap(), value);
}

#[test]
fn text_reads_back_as_the_same_value() {
    NAMED_GOALS.into_iter().for_each(round_trip);
    round_trip(Goal::Board(board("1 2/3 4/0 5")));
    Code::all().for_each(round_trip);
    for direction in Direction::ALL {
        round_trip(direction);
        (1..100).for_each(|steps| round_trip(Move::new(direction, steps).unwrap()));
    }
}

#[test]
fn other_text_is_refused() {
    for text in ["", "LR", "lefty", "L0", "L100"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
        assert!(text.parse::<Direction>().is_err(), "{text}");
        assert!(text.parse::<Code>().is_err(), "{text}");
    }
}

#[test]
fn a_path_iterates_extends_and_reverses() {
    let mut path: Path = "R2U".parse().unwrap();
    path.extend(path.reversed());
    assert_eq!(path.to_string(), "R2UDL2");
    assert!((&path).into_iter().eq(path.moves()));
    assert_eq!(path.clone().into_iter().collect::<Path>(), path);
}

#[cfg(feature = "serde")]
mod serde {
    use serde_json::{from_value, json, to_value};
    use slide::{Board, Effort, Game, Size, Solution, Solver};

    use crate::{ask_in, engine};

    #[test]
    fn a_game_has_the_shape_of_a_history_reply() {
        let mut engine = engine();
        for line in ["load 1 2 3/4 5 0", "apply R2D", "undo"] {
            engine.run(line).unwrap();
        }
        let reply = ask_in(slide::Format::Json, &mut engine, "history");
        let mut reply: serde_json::Value = serde_json::from_str(&reply).unwrap();
        reply.as_object_mut().unwrap().remove("ok");
        assert_eq!(to_value(engine.game()).unwrap(), reply);
        assert_eq!(&from_value::<Game>(reply).unwrap(), engine.game());
    }

    #[test]
    fn a_solution_reads_back() {
        let [board, goal] = ["1 2/0 3", "1 2/3 0"].map(crate::board);
        let solved = Solver::new().solve(&board, &goal, Effort::Fast.into(), &());
        let (solution, plain) = (
            solved.unwrap(),
            json!({"path": "L", "bound": 1, "metric": "steps", "nodes": 0}),
        );
        assert_eq!(to_value(&solution).unwrap(), plain);
        assert_eq!(from_value::<Solution>(plain).unwrap(), solution);
    }

    #[test]
    fn what_is_no_such_value_is_refused() {
        for rows in [
            json!([]),
            json!([[1, 1], [2, 0]]),
            json!([[1, 2], [3], [4, 5, 0]]),
        ] {
            assert!(from_value::<Board>(rows).is_err());
        }
        assert!(from_value::<Size>(json!([1, 5])).is_err());
        let solved = json!([[1, 2], [3, 0]]);
        assert!(from_value::<Game>(json!({"start": solved, "goal": solved, "path": "L"})).is_err());
    }
}
