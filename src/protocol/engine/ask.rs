//! Carrying out the commands that search.

use super::answers::{self, hint, solution};
use super::findings::{Findings, Lead};
use super::resolve::{self, Resolved};
use crate::notation::{PathStyle, WrittenPath};
use crate::protocol::{Code, CommandError, Question, Reply, Topic};
use crate::puzzle::{AsGoal, Board, Game, Metric, PlayError};
use crate::solver::{BestSoFar, Guide, SearchContext, Solution, Solver, Watcher};

impl Question {
    /// The reply for one board, as from an engine that has just loaded it. With no game to change,
    /// [`Topic::SolveApply`] only solves.
    ///
    /// ```
    /// use slide::protocol::{Question, Topic};
    /// use slide::{Format, Goal, Solver};
    ///
    /// let question = Question::new(Topic::Review(Some("3".parse()?)));
    /// let reply = question.answer(&Solver::new(), "1 2/0 3".parse()?, &Goal::Last, &())?;
    /// let mut out = Vec::new();
    /// Format::Line.write_reply(&mut out, &reply)?;
    /// assert!(out.starts_with(b"ok steps=1 moves=1 illegal=0 solved=true"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn answer(
        &self,
        solver: &Solver,
        board: Board,
        goal: &impl AsGoal,
        watcher: &dyn Watcher,
    ) -> Result<Reply, CommandError> {
        if self.topic == Topic::Solve && self.target.is_none() && self.method.is_none() {
            // With nothing to remember it for, the path need not be copied.
            let found = solver.solve(
                &board,
                &*goal.solved_at(board.size())?,
                self.search,
                watcher,
            )?;
            return Ok(solution((found, Vec::new()), &board, self.style, None));
        }
        let game = Game::new(board, goal)?;
        self.answer_in(&game, &mut Findings::default(), solver, watcher)
    }

    /// `findings` keeps what was found, unless the question fails.
    pub(super) fn answer_in(
        &self,
        game: &Game,
        findings: &mut Findings,
        solver: &Solver,
        watcher: &dyn Watcher,
    ) -> Result<Reply, CommandError> {
        let board = game.board();
        self.check()?;
        let target = self
            .target
            .as_ref()
            .map(|it| it.of(game.goal()))
            .transpose()?;
        let context = match &target {
            Some(target) => solver.context(board, target, self.search, watcher)?,
            None => solver.context(board, game.goal(), self.search, watcher)?,
        };
        findings.aim_at(context.goal_set());
        let (mut known, mut can_rely) = (findings.recall(game, self.search.metric), None);
        if self.topic != Topic::Hint {
            findings.offer_guide(&mut known);
        }
        let reply = match &self.topic {
            Topic::Hint | Topic::HintAll if game.is_solved() => {
                return Err(Code::NothingToDo.because("the board is solved already"));
            }
            Topic::Hint | Topic::HintAll if context.is_reached(board) => {
                return Err(Code::NothingToDo.because("the target is reached already (try: hint)"));
            }
            Topic::Hint => match findings.hint(&context, board, self.method, &mut known) {
                Lead::Guide(guide) => {
                    let stage = self.method.map(|it| it.stage_of(board, game.goal()));
                    return Ok(hint(board, &known, Some(guide), stage.unwrap_or_default()));
                }
                Lead::BestPath { is_reliable } => {
                    can_rely = Some(is_reliable);
                    hint(board, &known, None, Vec::new())
                }
            },
            Topic::HintAll => Reply::Choices {
                choices: context.choices(board, &mut known, &mut findings.cache),
                hint: hint(board, &known, None, Vec::new()).into(),
                style: self.style,
            },
            Topic::Solve | Topic::SolveShow | Topic::SolveApply { .. } => {
                let (reply, guide) = self.solve(game, &context, &mut known)?;
                if let Some(guide) = guide {
                    findings.keep_guide(board, guide, known.bound());
                    return Ok(reply);
                }
                reply
            }
            Topic::SolveAll { limit } => {
                let all = context.all_paths(board, &mut known, *limit);
                Reply::AllPaths {
                    solution: solution((all.solution, Vec::new()), board, self.style, None).into(),
                    count: all.count,
                    complete: all.complete,
                    paths: all
                        .paths
                        .into_iter()
                        .map(|it| self.style.turn(it))
                        .collect(),
                }
            }
            Topic::Review(path) => {
                let reply = self.review(path.as_ref(), game, &context, &mut known, findings)?;
                // A whole path that was handed in is one that hints are meant to follow.
                let is_whole = matches!(&reply, Reply::Reviewed { review, .. } if review.solved);
                can_rely = Some(path.is_some() && (is_whole || context.was_thorough()));
                reply
            }
        };
        findings.keep(
            board,
            known,
            can_rely.unwrap_or_else(|| context.was_thorough()),
        );
        Ok(reply)
    }

    /// With a method, it also gives the guide along its path.
    fn solve(
        &self,
        game: &Game,
        context: &SearchContext,
        known: &mut BestSoFar,
    ) -> Result<(Reply, Option<Guide>), CommandError> {
        let board = game.board();
        let shows = matches!(
            self.topic,
            Topic::SolveShow | Topic::SolveApply { show: true }
        );
        if shows {
            answers::check_shown(known.bound().count() * board.picture().len())?;
        }
        let (found, stages) = match self.method {
            Some(method) => context.solve_by_stages(board, method, known),
            None => {
                context.refine(board, known);
                (Solution::new(known.clone(), 0), Vec::new())
            }
        };
        if matches!(self.topic, Topic::SolveApply { .. }) {
            game.check(found.path.moves())?;
        }
        let pictures = shows
            .then(|| answers::pictures(board, &found))
            .transpose()?;
        let guide = self.method.map(|it| Guide::along(&found, &stages, it));
        Ok((
            solution((found, stages), board, self.style, pictures),
            guide,
        ))
    }

    /// `known` is about the game's board, where a given path starts and the game's own ends.
    fn review(
        &self,
        given: Option<&WrittenPath>,
        game: &Game,
        context: &SearchContext,
        known: &mut BestSoFar,
        findings: &mut Findings,
    ) -> Result<Reply, CommandError> {
        let mut other = BestSoFar::new(known.metric());
        let (given, [by, fits]) = match given {
            Some(written) => self.read(written, game.board(), context),
            None => (
                None,
                [
                    (self.style == PathStyle::Either).then_some(PathStyle::Tiles),
                    None,
                ],
            ),
        };
        let (start, moves, ends) = match &given {
            Some(Resolved {
                error: Some(error), ..
            }) if error.code == Code::Limit => return Err(error.clone()),
            Some(Resolved { path, .. }) if path.moves().len() > Game::MAX_MOVES => {
                return Err(PlayError::TooLong.into());
            }
            Some(Resolved { path, .. }) => (game.board(), path.moves(), [known, &mut other]),
            None => {
                if let Some(route) = findings.way_back.at_start() {
                    other.offer_copy(route);
                }
                (game.start(), game.moves(), [&mut other, known])
            }
        };
        let stages = self.method.map_or(Vec::new(), |method| {
            let watch = context.watch.share(1, 2);
            context.splits(start, moves, (method, self.search.metric), watch)
        });
        let mut review = context.review(start, moves, ends, &mut findings.cache);
        let cause = given.and_then(|it| Some(it.error?.message));
        review.illegal = cause.as_ref().map(|_| review.moves + 1);
        let path = by
            .unwrap_or(self.style)
            .write_in(review.metric, &review.path, start);
        Ok(Reply::Reviewed {
            review: review.into(),
            cause,
            path: path.unwrap_or_default(),
            fits,
            by,
            stages,
        })
    }

    /// Follows a path that is handed in. Also gives the way that it was read under `by=either`, or
    /// else any other way in which it would be correct.
    fn read(
        &self,
        written: &WrittenPath,
        board: &Board,
        context: &SearchContext,
    ) -> (Option<Resolved>, [Option<PathStyle>; 2]) {
        let reach = if self.search.metric == Metric::Steps {
            1
        } else {
            usize::MAX
        };
        let follow = |written: &WrittenPath| resolve::path(board, written, reach);
        let progress = |it: &Resolved| {
            let is_correct = it.error.is_none() && context.is_reached(&it.end);
            (is_correct, it.path.moves().len())
        };
        let given = follow(written);
        let turned = (!progress(&given).0).then(|| written.opposite()).flatten();
        let turned = turned
            .map(|it| follow(&it))
            .filter(|it| progress(it) > progress(&given));
        match (self.style, turned) {
            (PathStyle::Either, Some(turned)) => (Some(turned), [Some(PathStyle::Blank), None]),
            (PathStyle::Either, None) => (Some(given), [Some(PathStyle::Tiles), None]),
            (style, turned) => {
                let other = if style == PathStyle::Blank {
                    PathStyle::Tiles
                } else {
                    PathStyle::Blank
                };
                (
                    Some(given),
                    [None, turned.filter(|it| progress(it).0).map(|_| other)],
                )
            }
        }
    }
}
